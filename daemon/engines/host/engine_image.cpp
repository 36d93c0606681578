#include "daemon/engines/host/engine_image.hpp"

#include <elf.h>
#include <link.h>
#include <sys/mman.h>
#include <sys/utsname.h>

#include <algorithm>
#include <cerrno>
#include <cstring>
#include <vector>

#include "daemon/base/system/child_process.hpp"
#include "game/protocol/wire/crypto.hpp"

namespace gloam::daemon {

/// The linker provides this symbol.
extern const ElfW(Ehdr) own_elf_header asm("__ehdr_start");

namespace {

template <typename Header>
Header header_at(std::string_view program, std::size_t offset) {
  Header header{};
  if (offset > program.size() || program.size() - offset < sizeof header) {
    throw EngineError("the engine is cut short");
  }
  std::memcpy(&header, program.data() + offset, sizeof header);
  return header;
}

// The sandbox has no files from which libraries could be loaded.
std::vector<ElfW(Phdr)> segments_of_static_program(std::string_view program) {
  if (!program.starts_with(ELFMAG)) {
    throw EngineError("the engine is not a Linux program");
  }
  const auto file = header_at<ElfW(Ehdr)>(program, 0);
  if (file.e_machine != own_elf_header.e_machine ||
      file.e_ident[EI_CLASS] != own_elf_header.e_ident[EI_CLASS]) {
    throw EngineError("the engine is built for another architecture than " +
                      machine_architecture());
  }
  std::vector<ElfW(Phdr)> segments;
  for (std::size_t index = 0; index < file.e_phnum; ++index) {
    segments.push_back(header_at<ElfW(Phdr)>(program, file.e_phoff + index * file.e_phentsize));
    if (segments.back().p_type == PT_INTERP) {
      throw EngineError("the engine is not statically linked, so it cannot run in the sandbox");
    }
  }
  return segments;
}

}  // namespace

EngineImage::EngineImage(std::string_view program)
    : memory_(sealed_program("gloam-engine", program)),
      hash_(protocol::to_hex(protocol::digest(program))) {
  holds_guest_ = std::ranges::count(segments_of_static_program(program), guest_segment_address,
                                    &ElfW(Phdr)::p_vaddr) > 0;
  void* const mapping = mmap(nullptr, program.size(), PROT_READ, MAP_PRIVATE, memory_.get(), 0);
  if (mapping == MAP_FAILED) {
    throw_errno("cannot hold an engine in memory");
  }
  program_ = {static_cast<const char*>(mapping), program.size()};
}

EngineImage::~EngineImage() { munmap(const_cast<char*>(program_.data()), program_.size()); }

std::string machine_architecture() {
  utsname names{};
  uname(&names);
  return names.machine;
}

}  // namespace gloam::daemon
