#include "daemon/terminal/key_decoder.hpp"

#include <algorithm>

namespace gloam::daemon {

std::size_t KeyDecoder::room() const {
  constexpr std::size_t most_held = 8 * longest_key_sequence;
  return most_held - std::min(held_.size(), most_held);
}

void KeyDecoder::push(std::string_view bytes) {
  held_ += bytes;
  is_forced_ = false;
}

std::optional<Input> KeyDecoder::next() {
  is_undecided_ = false;
  for (skip_overlong_sequence(); !held_.empty(); skip_overlong_sequence()) {
    const KeySequence sequence = first_sequence();
    if (sequence.may_grow && !is_forced_) {
      is_undecided_ = true;
      return std::nullopt;
    }
    // Enter comes as CR, LF, CR LF or CR NUL.
    const bool is_second_half =
        is_after_return_ && (held_.front() == '\n' || held_.front() == '\0');
    is_after_return_ = held_.front() == '\r';
    is_skipping_ = sequence.is_overlong;
    held_.erase(0, sequence.length);
    if (sequence.input && !is_second_half) {
      return sequence.input;
    }
  }
  is_skipping_ = is_skipping_ && !is_forced_;
  is_undecided_ = is_skipping_;
  return std::nullopt;
}

// terminfo's keys take precedence, and the longest wins, since one may begin another.
KeySequence KeyDecoder::first_sequence() const {
  KeySequence sequence = first_key_sequence(held_);
  std::size_t longest = 0;
  bool may_be_longer = false;
  for (const auto& [bytes, press] : described_) {
    if (held_.starts_with(bytes) && bytes.size() > longest) {
      longest = bytes.size();
      sequence = {longest, press};
    }
    may_be_longer = may_be_longer || (bytes.size() > held_.size() && bytes.starts_with(held_));
  }
  sequence.may_grow = sequence.may_grow || may_be_longer;
  return sequence;
}

void KeyDecoder::skip_overlong_sequence() {
  if (!is_skipping_) {
    return;
  }
  held_.erase(held_.begin(), std::ranges::find_if_not(held_, is_sequence_parameter));
  if (!held_.empty()) {
    is_skipping_ = false;
    held_.erase(0, is_sequence_final(held_.front()) ? 1 : 0);
  }
}

}  // namespace gloam::daemon
