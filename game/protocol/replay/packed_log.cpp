#include "game/protocol/replay/packed_log.hpp"

#include <zstd.h>

#include <array>

namespace gloam::protocol {
namespace {

constexpr std::size_t most_column_bytes = 16 * 1024 * 1024;

std::string compress_column(std::string_view column) {
  constexpr int level = 12;
  std::string frame(ZSTD_compressBound(column.size()), '\0');
  const std::size_t size =
      ZSTD_compress(frame.data(), frame.size(), column.data(), column.size(), level);
  if (ZSTD_isError(size) != 0) {
    throw std::runtime_error(ZSTD_getErrorName(size));
  }
  frame.resize(size);
  return frame;
}

std::string expand_column(std::string_view frame) {
  const auto size = ZSTD_getFrameContentSize(frame.data(), frame.size());
  if (size == ZSTD_CONTENTSIZE_ERROR || size == ZSTD_CONTENTSIZE_UNKNOWN) {
    throw FormatError("the log is not valid zstd data");
  }
  if (size > most_column_bytes) {
    throw FormatError("the log is too large: a column expands past the limit of 16 MiB");
  }
  std::string column(size, '\0');
  if (ZSTD_decompress(column.data(), column.size(), frame.data(), frame.size()) != size) {
    throw FormatError("the log is not valid zstd data");
  }
  return column;
}

}  // namespace

// Keys and delays have unrelated statistics, so each column is compressed alone.
std::string pack_log(std::span<const Event> log) {
  std::array<Writer, 4> columns;
  for (const Event& event : log) {
    write_event({columns[0], columns[1], columns[2], columns[3]}, event);
  }
  Writer out;
  for (const Writer& column : columns) {
    out.text(compress_column(column.bytes()));
  }
  return out.take();
}

Log unpack_log(std::string_view packed) {
  Reader in(packed);
  std::array<std::string, 4> columns;
  for (std::string& column : columns) {
    column = expand_column(in.text());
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
