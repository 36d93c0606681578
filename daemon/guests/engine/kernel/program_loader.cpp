#include "daemon/guests/engine/kernel/program_loader.hpp"

#include <elf.h>
#include <fcntl.h>
#include <sys/mman.h>

#include <algorithm>
#include <cstring>

#include "daemon/guests/entries/entry.hpp"

namespace gloam::guest_engine {

namespace {

struct LoadedFile {
  std::uint64_t base = 0;
  std::uint64_t entry = 0;
  std::uint64_t headers = 0;
  std::uint64_t header_count = 0;
  std::string interpreter;
};

template <typename Header>
Header header_in(std::string_view file, std::uint64_t offset) {
  Header header{};
  require(offset <= file.size() && file.size() - offset >= sizeof header, ENOEXEC);
  std::memcpy(&header, &file[offset], sizeof header);
  return header;
}

void load_segment(AddressSpace& memory, std::string_view file, std::uint64_t base,
                  const Elf64_Phdr& segment) {
  const std::uint64_t slack = segment.p_vaddr % page_bytes;
  require(segment.p_offset % page_bytes == slack && segment.p_offset <= file.size() &&
              segment.p_filesz <= file.size() - segment.p_offset &&
              segment.p_filesz <= segment.p_memsz,
          ENOEXEC);
  const bool is_writable = (segment.p_flags & PF_W) != 0;
  const std::uint64_t start =
      memory.map(base + segment.p_vaddr - slack, slack + segment.p_memsz,
                 PROT_READ | (is_writable                     ? PROT_WRITE
                              : (segment.p_flags & PF_X) != 0 ? PROT_EXEC
                                                              : 0),
                 {file.substr(segment.p_offset - slack, slack + segment.p_filesz), true});
  if (const std::uint64_t end = start + slack + segment.p_filesz; is_writable) {
    std::memset(in_guest<char>(end), 0, whole_pages(end) - end);
  }
}

// A text may share a segment with code. Its page loses the right to run, which texts do not need.
void hide_text(AddressSpace& memory, std::string_view data, std::uint64_t address,
               std::string_view text) {
  for (std::size_t place = 0; (place = data.find(text, place)) != std::string_view::npos; ++place) {
    const std::uint64_t page = (address + place) / page_bytes * page_bytes;
    memory.protect(page, page_bytes, PROT_READ | PROT_WRITE);
    *in_guest<char>(address + place) = '\0';
    memory.protect(page, page_bytes, PROT_READ);
  }
}

LoadedFile load_file(const FileTree& files, AddressSpace& memory, const std::string& path,
                     const std::vector<std::string>& hidden_texts = {}) {
  const std::shared_ptr<Node> node = files.existing(path);
  require(node->is_pinned && node->kind == Node::Kind::file, EACCES);
  const std::string_view file = node->pinned;
  const auto header = header_in<Elf64_Ehdr>(file, 0);
  require(file.starts_with(ELFMAG) && header.e_machine == EM_X86_64 &&
              header.e_ident[EI_CLASS] == ELFCLASS64,
          ENOEXEC);
  std::vector<Elf64_Phdr> segments;
  LoadedFile loaded{.header_count = header.e_phnum};
  for (std::uint64_t index = 0; index < header.e_phnum; ++index) {
    const auto segment = header_in<Elf64_Phdr>(file, header.e_phoff + index * sizeof(Elf64_Phdr));
    if (segment.p_type == PT_LOAD) {
      segments.push_back(segment);
    } else if (segment.p_type == PT_INTERP && segment.p_offset < file.size()) {
      loaded.interpreter = file.substr(segment.p_offset, segment.p_filesz - 1);
    }
  }
  require(!segments.empty(), ENOEXEC);
  if (header.e_type == ET_DYN) {
    loaded.base = memory.map(0, segments.back().p_vaddr + segments.back().p_memsz, PROT_NONE, {});
  }
  for (const Elf64_Phdr& segment : segments) {
    load_segment(memory, file, loaded.base, segment);
    for (const std::string& text : hidden_texts) {
      if ((segment.p_flags & PF_W) == 0) {
        hide_text(memory, file.substr(segment.p_offset, segment.p_filesz),
                  loaded.base + segment.p_vaddr, text);
      }
    }
  }
  loaded.entry = loaded.base + header.e_entry;
  loaded.headers =
      loaded.base + segments.front().p_vaddr - segments.front().p_offset + header.e_phoff;
  return loaded;
}

/// Lays out the stack as Linux does, but with no vDSO, through which the real clock could be read.
std::uint64_t fill_stack(System& system, std::uint64_t top, const Command& command,
                         const LoadedFile& program, std::uint64_t interpreter_base) {
  const std::uint64_t lowest = top - AddressSpace::stack_bytes / 4;
  top -= sizeof top;  // The C library reads past the last text, and Linux leaves this gap too.
  const auto push = [&](std::string_view bytes) {
    require(bytes.size() < top - lowest, E2BIG);
    top -= bytes.size() + 1;
    bytes.copy(in_guest<char>(top), bytes.size());
    return top;
  };
  std::vector<std::uint64_t> words{command.arguments.size()};
  for (const auto* const texts : {&command.arguments, &command.environment}) {
    std::ranges::transform(*texts, std::back_inserter(words), push);
    words.push_back(0);
  }
  std::string random(16, '\0');
  system.entropy.fill(random);
  const auto user = static_cast<std::uint64_t>(system.user);
  words.insert(words.end(), {AT_PHDR,   program.headers,
                             AT_PHENT,  sizeof(Elf64_Phdr),
                             AT_PHNUM,  program.header_count,
                             AT_ENTRY,  program.entry,
                             AT_BASE,   interpreter_base,
                             AT_PAGESZ, page_bytes,
                             AT_CLKTCK, 100,
                             AT_UID,    user,
                             AT_EUID,   user,
                             AT_GID,    daemon::guest_group,
                             AT_EGID,   daemon::guest_group,
                             AT_SECURE, 0,
                             AT_RANDOM, push(random),
                             AT_EXECFN, push(command.path),
                             AT_NULL,   0});
  top = (top - words.size() * sizeof(std::uint64_t)) & ~std::uint64_t{15};
  std::ranges::copy(words, in_guest<std::uint64_t>(top));
  return top;
}

}  // namespace

void load_program(System& system, Process& process, std::size_t layer, const Command& command) {
  const auto memory = std::make_shared<AddressSpace>(layer);
  const LoadedFile program = load_file(
      system.files, *memory, process.path_at(AT_FDCWD, command.path), system.hidden_texts);
  const LoadedFile first =
      program.interpreter.empty()
          ? LoadedFile{.entry = program.entry}
          : load_file(system.files, *memory, FileTree::resolved("/", program.interpreter));
  process.registers = Registers::at_start(
      first.entry, fill_stack(system, memory->stack_top(), command, program, first.base));
  process.memory = memory;
  process.borrows_memory = false;
  process.descriptors.close_for_exec();
  process.signals.forget_handlers();
}

}  // namespace gloam::guest_engine
