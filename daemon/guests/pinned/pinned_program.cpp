#include "daemon/guests/pinned/pinned_program.hpp"

#include <elf.h>
#include <sys/auxv.h>

#include <algorithm>
#include <cstring>
#include <span>

#include "daemon/base/system/packing.hpp"
#include "daemon/engines/host/engine_image.hpp"
#include "game/protocol/wire/crypto.hpp"

namespace gloam::daemon {

// The segment holds the ruleset's name, the packed manifest as a text, and from the next page the
// files.
namespace {

constexpr std::size_t ruleset_digits = 16;

constexpr std::size_t up_to_page(std::size_t size) { return (size + 4095) / 4096 * 4096; }

void pad_to_page(std::string& bytes) { bytes.resize(up_to_page(bytes.size())); }

// Linux loads segments in order, so the last note gives up its place. It may be run, because the
// game's code is mapped from it, and a host may forbid making memory executable later.
void declare_segment(std::string& program, std::uint64_t size) {
  Elf64_Ehdr file{};
  std::memcpy(&file, program.data(), sizeof file);
  for (std::size_t index = file.e_phnum; index-- > 0;) {
    Elf64_Phdr segment{};
    char* const place = &program.at(file.e_phoff + index * sizeof segment);
    std::memcpy(&segment, place, sizeof segment);
    if (segment.p_type == PT_NOTE) {
      segment = {
          PT_LOAD, PF_R | PF_X, program.size(), guest_segment_address, guest_segment_address, size,
          size,    4096};
      std::memcpy(place, &segment, sizeof segment);
      return;
    }
  }
  throw std::runtime_error("gloam-guest has no room for another segment");
}

}  // namespace

std::string with_pinned_files(std::string runtime, Manifest manifest,
                              const std::map<std::string, std::string>& files) {
  std::string pages;
  for (const auto& [path, contents] : files) {
    manifest.files.push_back({path, pages.size(), contents.size()});
    pad_to_page(pages += contents);
  }
  const std::string listing = packed(manifest);
  protocol::Writer head;
  head.raw(protocol::to_hex(protocol::digest_parts({"gloam guest", runtime, listing, pages}))
               .substr(0, ruleset_digits));
  head.text(listing);
  pad_to_page(runtime);
  declare_segment(runtime, up_to_page(head.bytes().size()) + pages.size());
  pad_to_page(runtime += head.bytes());
  return runtime += pages;
}

PinnedProgram PinnedProgram::own() {
  // NOLINTBEGIN(performance-no-int-to-ptr)
  const std::span segments(reinterpret_cast<const Elf64_Phdr*>(getauxval(AT_PHDR)),
                           getauxval(AT_PHNUM));
  const auto found = std::ranges::find(segments, guest_segment_address, &Elf64_Phdr::p_vaddr);
  if (found == segments.end()) {
    throw std::runtime_error("this program is for `gloam` to add a guest game to");
  }
  const std::string_view segment(reinterpret_cast<const char*>(guest_segment_address),
                                 found->p_filesz);
  // NOLINTEND(performance-no-int-to-ptr)
  protocol::Reader in(segment);
  PinnedProgram program{std::string(in.raw(ruleset_digits)), unpacked<Manifest>(in.text())};
  program.pages = segment.substr(up_to_page(segment.size() - in.remaining()));
  return program;
}

}  // namespace gloam::daemon
