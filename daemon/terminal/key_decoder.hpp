#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "daemon/terminal/described_keys.hpp"
#include "daemon/terminal/key_sequences.hpp"

namespace gloam::daemon {

/// Turns any bytes into a terminal's input, and drops the sequences that it does not know.
class KeyDecoder {
 public:
  explicit KeyDecoder(const std::string& terminal_name)
      : described_(described_keys(terminal_name)) {}

  /// How many bytes `push` should be given at most. Never 0 once `next` has come back empty.
  std::size_t room() const;
  void push(std::string_view bytes);

  /// Returns nothing when more bytes are needed.
  std::optional<Input> next();

  /// Whether the bytes held could be either a whole key, such as Esc, or the start of a longer one.
  bool is_undecided() const { return is_undecided_; }
  /// Makes `next` decode the bytes held without waiting for more.
  void stop_waiting() { is_forced_ = true; }

 private:
  KeySequence first_sequence() const;
  void skip_overlong_sequence();

  std::vector<DescribedKey> described_;
  std::string held_;
  bool is_skipping_ = false;
  bool is_after_return_ = false;
  bool is_undecided_ = false;
  bool is_forced_ = false;
};

}  // namespace gloam::daemon
