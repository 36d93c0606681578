#include "daemon/viewing/recordings/ttyrec_charset.hpp"

#include <boost/locale/utf.hpp>

#include <algorithm>

#include "game/protocol/wire/bytes.hpp"

namespace gloam::daemon {
namespace {

// Joins the frames' output, since a character can be split between two frames.
std::string output_in_ttyrec(std::string_view ttyrec) {
  constexpr std::size_t time_bytes = 8;
  std::string output;
  for (protocol::Reader in(ttyrec); in.remaining() >= time_bytes + 4;) {
    in.raw(time_bytes);
    const std::size_t length = in.word();
    output += in.raw(std::min(length, in.remaining()));
  }
  return output;
}

}  // namespace

// Some byte pairs of CP437, such as a room's corner, are valid UTF-8 by chance, so the majority
// decides.
std::string charset_of_ttyrec(std::string_view ttyrec, const std::string& usual) {
  const std::string output = output_in_ttyrec(ttyrec);
  std::size_t sound = 0;
  std::size_t unsound = 0;
  for (auto next = output.begin(); next != output.end();) {
    const auto start = next;
    const char32_t character = boost::locale::utf::utf_traits<char>::decode(next, output.end());
    if (character > 0x10ffff) {
      ++unsound;
      next = start + 1;
    } else if (character >= 0x80) {
      ++sound;
    }
  }
  return sound == unsound ? usual : sound > unsound ? "UTF-8" : "CP437";
}

}  // namespace gloam::daemon
