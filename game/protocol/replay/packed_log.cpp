#include "game/protocol/replay/packed_log.hpp"

#include <array>

#include "game/protocol/replay/compression.hpp"

namespace gloam::protocol {

// Keys and delays have unrelated statistics, so each column is compressed alone.
std::string pack_log(std::span<const Event> log) {
  std::array<Writer, 4> columns;
  for (const Event& event : log) {
    write_event({columns[0], columns[1], columns[2], columns[3]}, event);
  }
  Writer out;
  for (const Writer& column : columns) {
    out.text(compress(column.bytes()));
  }
  return out.take();
}

Log unpack_log(std::string_view packed) {
  Reader in(packed);
  std::array<std::string, 4> columns;
  for (std::string& column : columns) {
    column = expand(in.text(), "the log");
  }
  Reader tags(columns[0]);
  Reader delays(columns[1]);
  Reader values(columns[2]);
  Reader data(columns[3]);
  if (tags.remaining() > most_events) {
    throw FormatError("the log is too large: it has more than " + std::to_string(most_events) +
                      " events");
  }
  Log log;
  log.reserve(tags.remaining());
  while (!tags.empty()) {
    log.push_back(read_event({tags, delays, values, data}));
  }
  if (!in.empty() || !delays.empty() || !values.empty() || !data.empty()) {
    throw FormatError("the log has bytes that belong to no event");
  }
  return log;
}

}  // namespace gloam::protocol
