#include "game/protocol/replay/compression.hpp"

#include <zstd.h>

#include "game/protocol/wire/bytes.hpp"

namespace gloam::protocol {

std::string compress(std::string_view bytes) {
  constexpr int level = 12;
  std::string frame(ZSTD_compressBound(bytes.size()), '\0');
  const std::size_t size =
      ZSTD_compress(frame.data(), frame.size(), bytes.data(), bytes.size(), level);
  if (ZSTD_isError(size) != 0) {
    throw std::runtime_error(ZSTD_getErrorName(size));
  }
  frame.resize(size);
  return frame;
}

std::string expand(std::string_view frame, const std::string& subject) {
  constexpr std::size_t most_bytes = 16 * 1024 * 1024;
  const auto size = ZSTD_getFrameContentSize(frame.data(), frame.size());
  if (size == ZSTD_CONTENTSIZE_ERROR || size == ZSTD_CONTENTSIZE_UNKNOWN) {
    throw FormatError(subject + " is not valid zstd data");
  }
  if (size > most_bytes) {
    throw FormatError(subject + " is too large: it expands past the limit of 16 MiB");
  }
  std::string bytes(size, '\0');
  if (ZSTD_decompress(bytes.data(), bytes.size(), frame.data(), frame.size()) != size) {
    throw FormatError(subject + " is not valid zstd data");
  }
  return bytes;
}

}  // namespace gloam::protocol
