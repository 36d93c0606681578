#include <array>

#include "game/protocol/replay/compression.hpp"
#include "game/protocol/replay/packed_log.hpp"
#include "game/protocol/replay/play_time.hpp"
#include "game/protocol/replay/replay_file.hpp"
#include "tests/fuzz/targets/target.hpp"

namespace gloam::fuzz {
namespace {

using protocol::Writer;

constexpr std::size_t replay_column_count = 4;

/// Does with a log what every reader goes on to do with it.
void use_log(const protocol::Log& log) {
  require(protocol::decode_events(protocol::encode_events(log)) == log, "a log survives encoding");
  require(protocol::seconds_played(log, std::ssize(log)) >= 0, "no game takes less than no time");
  if (const auto effective = unless_refused([&] { return protocol::without_voided_keys(log); })) {
    require(effective->size() == log.size(), "a void moves no event");
  }
}

bool feed_events(std::string_view input) {
  const auto log = unless_refused([&] { return protocol::decode_events(input); });
  if (log) {
    use_log(*log);
    require(protocol::unpack_log(protocol::pack_log(*log)) == *log, "a log survives packing");
  }
  return log.has_value();
}

bool feed_packed_log(std::string_view input) {
  const auto log = unless_refused([&] { return protocol::unpack_log(input); });
  if (log) {
    use_log(*log);
  }
  return log.has_value();
}

bool read_replay(std::string_view file) {
  const auto read = unless_refused([&] { return protocol::decode_replay(file); });
  if (read) {
    use_log(read->replay.log);
    require(protocol::decode_replay(protocol::encode_replay(read->replay)).replay == read->replay,
            "a replay survives encoding");
  }
  return read.has_value();
}

std::string sealed_replay(std::string_view body) {
  Writer file;
  file.raw("GLOAM\r\n\n");
  file.word(1);
  file.word(static_cast<std::uint32_t>(body.size()));
  file.byte(0);
  file.raw(body);
  const protocol::Bytes32 checksum = protocol::digest(file.bytes());
  file.raw(protocol::view(checksum));
  return file.take();
}

// Reads the input as it is, and as the body of a file whose checksum is right.
bool feed_replay_file(std::string_view input) {
  return read_replay(input) || read_replay(sealed_replay(input));
}

// The input's parts are the header, the result and the log's columns, before compression.
bool feed_replay_contents(std::string_view input) {
  const Inputs parts = split_parts(input, 2 + replay_column_count);
  Writer claims;
  claims.text(parts[0]);
  claims.text(parts[1]);
  Writer packed;
  for (const std::string& column : std::span(parts).last(replay_column_count)) {
    packed.text(protocol::compress(column));
  }
  Writer body;
  body.text(protocol::compress(claims.bytes()));
  body.text(packed.bytes());
  return read_replay(sealed_replay(body.bytes()));
}

Inputs replay_file_seeds() {
  const protocol::Replay replay{.setup = sample_setup(),
                                .commitments = protocol::commit_to(sample_setup()),
                                .log = sample_log(),
                                .result = sample_result()};
  const std::string file = protocol::encode_replay(replay);
  const std::size_t checksum_bytes = protocol::Bytes32().size();
  const std::size_t wrapping_bytes = sealed_replay("").size();
  return {file, protocol::encode_replay(replay, protocol::SigningKey(protocol::digest("key"))),
          file.substr(wrapping_bytes - checksum_bytes, file.size() - wrapping_bytes)};
}

Inputs replay_contents_seeds() {
  std::array<Writer, replay_column_count> columns;
  for (const protocol::Event& event : sample_log()) {
    protocol::write_event({columns[0], columns[1], columns[2], columns[3]}, event);
  }
  return {join_parts({protocol::to_fields(sample_setup()).encode(), sample_result().encode(),
                      columns[0].take(), columns[1].take(), columns[2].take(), columns[3].take()})};
}

}  // namespace

std::vector<Target> replay_targets() {
  return {{"events", feed_events, [] { return Inputs{protocol::encode_events(sample_log())}; }},
          {"packed-log", feed_packed_log, [] { return Inputs{protocol::pack_log(sample_log())}; }},
          {"replay-file", feed_replay_file, replay_file_seeds},
          {"replay-contents", feed_replay_contents, replay_contents_seeds}};
}

}  // namespace gloam::fuzz
