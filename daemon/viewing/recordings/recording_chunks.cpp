#include "daemon/viewing/recordings/recording_chunks.hpp"

#include <utility>

#include "game/protocol/replay/compression.hpp"
#include "game/protocol/terminal/screen_difference.hpp"
#include "game/protocol/wire/bytes.hpp"

namespace gloam::daemon {

std::vector<RecordedFrame> frames_of(const sql::RecordingChunk& chunk) {
  const std::string bytes = protocol::expand(chunk.frames, "a recording");
  std::vector<RecordedFrame> frames;
  for (protocol::Reader in(bytes); !in.empty();) {
    const std::chrono::milliseconds time(in.number(std::uint64_t{1} << 50));
    frames.push_back({time, std::string(in.text())});
  }
  if (frames.empty()) {
    throw protocol::FormatError("a recording has an empty chunk");
  }
  return frames;
}

void ChunkWriter::add(std::chrono::milliseconds time, const protocol::Screen& screen,
                      std::string_view difference) {
  constexpr int most_frames = 1000;
  constexpr std::size_t most_bytes = 64 * 1024;
  const bool is_resized = std::exchange(size_, screen.size()) != screen.size();
  if (open_.frame_count > 0 && (is_resized || open_.frame_count == most_frames ||
                                open_.frames.size() > first_frame_bytes_ + most_bytes)) {
    full_.push_back(std::exchange(open_, {.number = open_.number + 1}));
  }
  protocol::Writer frame;
  frame.number(time.count());
  if (open_.frame_count++ == 0) {
    frame.text(protocol::encode_difference(protocol::Screen(size_), screen));
    first_frame_bytes_ = frame.bytes().size();
  } else {
    frame.text(difference);
  }
  open_.frames += frame.bytes();
  has_grown_ = true;
}

std::vector<sql::RecordingChunk> ChunkWriter::take(bool takes_open) {
  std::vector<sql::RecordingChunk> chunks = std::exchange(full_, {});
  if (takes_open && std::exchange(has_grown_, false)) {
    chunks.push_back(open_);
  }
  return chunks;
}

sql::RecordingChunk compressed(sql::RecordingChunk chunk) {
  chunk.frames = protocol::compress(chunk.frames);
  return chunk;
}

}  // namespace gloam::daemon
