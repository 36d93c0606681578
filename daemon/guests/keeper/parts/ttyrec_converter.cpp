#include "daemon/guests/keeper/parts/ttyrec_converter.hpp"

#include <unistd.h>

#include <algorithm>

#include "daemon/base/system/descriptor.hpp"
#include "daemon/guests/keeper/parts/virtual_terminal.hpp"
#include "daemon/guests/keeper_protocol/messages.hpp"
#include "game/protocol/terminal/screen_difference.hpp"

namespace gloam::keeper {
namespace {

/// A truncated last frame is passed on as far as it goes.
template <typename Take>
void for_each_ttyrec_frame(std::string_view ttyrec, Take take) {
  constexpr std::size_t heading_bytes = 12;
  for (protocol::Reader in(ttyrec); in.remaining() >= heading_bytes;) {
    const std::int64_t seconds = in.word();
    const std::int64_t time_ms = seconds * 1000 + in.word() / 1000;
    const std::size_t length = in.word();
    take(time_ms, in.raw(std::min(length, in.remaining())));
  }
}

// A ttyrec does not say how large its terminal was, so it is first played on a very large one.
protocol::Size size_for(std::string_view ttyrec, Charset charset) {
  VirtualTerminal terminal({250, 100}, charset);
  for_each_ttyrec_frame(ttyrec,
                        [&](std::int64_t, std::string_view bytes) { terminal.feed(bytes); });
  return {std::max(terminal.extent().columns, protocol::standard_size.columns),
          std::max(terminal.extent().rows, protocol::standard_size.rows)};
}

}  // namespace

void convert_ttyrec_to_frames(Charset charset) {
  constexpr std::int64_t least_gap_ms = 10;
  const std::string ttyrec =
      daemon::read_all(STDIN_FILENO, std::size_t{1} << 30, "cannot read the recording");
  VirtualTerminal terminal(size_for(ttyrec, charset), charset);
  protocol::Screen shown({0, 0});
  std::optional<std::int64_t> start_ms;
  std::int64_t now_ms = 0;
  const auto show = [&] {
    if (const protocol::Screen& screen = terminal.screen(); screen != shown) {
      protocol::Writer frame;
      frame.number(now_ms);
      frame.raw(protocol::encode_difference(shown, screen));
      daemon::write_all(STDOUT_FILENO, framed(frame.bytes()), "cannot write a frame");
      shown = screen;
    }
  };
  for_each_ttyrec_frame(ttyrec, [&](std::int64_t time_ms, std::string_view bytes) {
    start_ms = start_ms.value_or(time_ms);
    // The clock may have been put back.
    start_ms = std::min(*start_ms, time_ms - now_ms);
    if (time_ms - *start_ms >= now_ms + least_gap_ms) {
      show();
      now_ms = time_ms - *start_ms;
    }
    terminal.feed(bytes);
  });
  show();
}

}  // namespace gloam::keeper
