#include "daemon/guests/pinned/left_files.hpp"

#include "game/protocol/wire/bytes.hpp"

namespace gloam::daemon {

std::string LeftFiles::encode() const {
  protocol::Writer out;
  for (const Files* const files : {&own, &for_others, &as_given}) {
    out.number(files->size());
    for (const auto& [path, contents] : *files) {
      out.text(path);
      out.text(contents);
    }
  }
  return out.take();
}

LeftFiles LeftFiles::decode(std::string_view bytes) {
  constexpr std::uint64_t most_files = 10'000;
  protocol::Reader in(bytes);
  LeftFiles left;
  for (Files* const files : {&left.own, &left.for_others, &left.as_given}) {
    for (std::uint64_t count = in.number(most_files); count > 0; --count) {
      const std::string path(in.text());
      (*files)[path] = in.text();
    }
  }
  return left;
}

}  // namespace gloam::daemon
