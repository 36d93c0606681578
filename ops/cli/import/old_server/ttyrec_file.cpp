#include "ops/cli/import/old_server/ttyrec_file.hpp"

#include <fmt/core.h>

#include <ctime>

#include "daemon/base/system/refusal.hpp"
#include "daemon/viewing/recordings/recording.hpp"
#include "game/protocol/replay/compression.hpp"
#include "game/protocol/wire/bytes.hpp"

namespace gloam::ops {
namespace {

constexpr std::size_t ttyrec_header_bytes = 12;

struct TtyrecHeader {
  std::int64_t seconds = 0;
  std::size_t length = 0;
};

TtyrecHeader ttyrec_header(std::string_view bytes, std::int64_t offset) {
  constexpr std::size_t most_frame_bytes = std::size_t{16} << 20;
  protocol::Reader reader(bytes);
  const std::uint32_t seconds = reader.word();
  const std::uint32_t microseconds = reader.word();
  const std::uint32_t length = reader.word();
  if (microseconds > 1'000'000 || length > most_frame_bytes) {
    throw daemon::Refusal(offset == 0
                              ? "it is not a ttyrec"
                              : fmt::format("it is damaged: no frame starts at byte {}", offset));
  }
  return {seconds, length};
}

}  // namespace

sql::Ttyrec read_ttyrec_file(OldFile file) {
  using daemon::ttyrec_part_bytes;
  constexpr std::int64_t most_bytes = ttyrec_part_bytes * daemon::most_ttyrec_parts;
  sql::Ttyrec ttyrec{.sizes = {.file = file.size()}};
  // These bytes are not yet in a part. The first `whole` of them end at a frame's end.
  std::string pending;
  std::size_t whole = 0;
  const auto add_part = [&](std::size_t size) {
    ttyrec.parts.push_back(protocol::compress(std::string_view(pending).substr(0, size)));
    ttyrec.sizes.stored += std::ssize(ttyrec.parts.back());
    pending.erase(0, size);
    whole -= size;
  };
  bool shows_something = false;
  for (std::string piece; !(piece = file.expanded(65536)).empty();) {
    pending += piece;
    while (pending.size() - whole >= ttyrec_header_bytes) {
      const auto [seconds, length] =
          ttyrec_header(std::string_view(pending).substr(whole), ttyrec.sizes.length);
      const std::size_t size = ttyrec_header_bytes + length;
      if (pending.size() - whole < size) {
        break;
      }
      ttyrec.started_at = ttyrec.sizes.length == 0 ? seconds : ttyrec.started_at;
      ttyrec.ended_at = std::max(ttyrec.ended_at, seconds);
      ttyrec.sizes.length += static_cast<std::int64_t>(size);
      whole += size;
      shows_something = shows_something || length > 0;
    }
    if (ttyrec.sizes.length > most_bytes) {
      throw daemon::Refusal(fmt::format("it holds more than {} MiB", most_bytes >> 20));
    }
    while (whole >= ttyrec_part_bytes) {
      add_part(ttyrec_part_bytes);
    }
  }
  if (!shows_something) {
    throw daemon::Refusal(file.size() == 0 ? "it is empty" : "it has no whole frame of a ttyrec");
  }
  if (whole > 0) {
    add_part(whole);
  }
  return ttyrec;
}

std::int64_t ttyrec_start(const OldTree& tree, const std::string& path) {
  std::tm time{};
  if (strptime(std::string(name_part(path)).c_str(), "%Y-%m-%d.%H:%M:%S", &time) != nullptr) {
    return timegm(&time);
  }
  const std::string header = tree.open(path).expanded(ttyrec_header_bytes);
  return header.size() < ttyrec_header_bytes ? 0 : ttyrec_header(header, 0).seconds;
}

}  // namespace gloam::ops
