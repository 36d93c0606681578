#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace gloam::core {

using Secret = std::array<std::uint8_t, 32>;

/// ChaCha20 under a key made from a secret and a name. Streams of different names are independent.
/// Make one draw per statement: compilers evaluate arguments and operands in different orders.
class Stream {
 public:
  Stream(const Secret& secret, std::string_view name);

  /// Returns a number from 0 to `bound` - 1, without bias. `bound` must be positive.
  int below(int bound);
  /// Both ends are included.
  int between(int least, int most) { return least + below(most - least + 1); }
  bool percent(int chance) { return below(100) < chance; }
  int dice(int count, int sides);

  /// How many words have been drawn. With the secret and the name, this is the whole state.
  std::uint64_t position() const { return position_; }

 private:
  static constexpr std::size_t buffered_words = 64;

  std::uint32_t next_word();

  Secret key_;
  std::uint64_t position_ = 0;
  std::array<std::uint32_t, buffered_words> words_{};
};

}  // namespace gloam::core
