#include "game/core/random/stream.hpp"

#include <sodium/crypto_stream_chacha20.h>

#include <bit>

#include "game/protocol/wire/crypto.hpp"

namespace gloam::core {

static_assert(std::endian::native == std::endian::little, "Words are read as they lie in memory");

Stream::Stream(const Secret& secret, std::string_view name)
    : key_(protocol::digest_parts({"gloam stream", protocol::view(secret), name})) {}

std::uint32_t Stream::next_word() {
  if (position_ % buffered_words == 0) {
    const auto nonce =
        std::bit_cast<std::array<unsigned char, crypto_stream_chacha20_NONCEBYTES>>(position_);
    crypto_stream_chacha20(reinterpret_cast<unsigned char*>(words_.data()), sizeof words_,
                           nonce.data(), key_.data());
  }
  return words_[position_++ % buffered_words];
}

int Stream::below(int bound) {
  // Multiply and shift, and reject the few words that would favour some results.
  const auto range = static_cast<std::uint32_t>(bound);
  for (;;) {
    const std::uint64_t product = std::uint64_t{next_word()} * range;
    const auto fraction = static_cast<std::uint32_t>(product);
    if (fraction >= range || fraction >= (0U - range) % range) {
      return static_cast<int>(product >> 32U);
    }
  }
}

int Stream::dice(int count, int sides) {
  int total = 0;
  for (int die = 0; die < count; ++die) {
    total += between(1, sides);
  }
  return total;
}

}  // namespace gloam::core
