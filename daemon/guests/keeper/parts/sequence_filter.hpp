#pragma once

#include <string>
#include <string_view>

namespace gloam::keeper {

enum class Charset { utf8, cp437 };

/// Lets through only the whole characters and control sequences that libvterm 0.1.4 survives. It
/// writes past its arrays on 16 parameters, a C1 character or a very large count, loops for ever on
/// some repeats, and loses a character that is split between two writes.
class SequenceFilter {
 public:
  explicit SequenceFilter(Charset charset) : charset_(charset) {}

  /// Appends to `out` what the byte completes, in UTF-8.
  void filter_byte(char byte, std::string& out);

 private:
  enum class State { text, escape, control_sequence, control_string };

  void filter_text(char byte, std::string& out);
  void filter_escape(char byte, std::string& out);
  void finish_control_sequence(char final_byte, std::string& out) const;

  Charset charset_;
  State state_ = State::text;
  /// The unfinished character, or what has followed the sequence's introducer.
  std::string pending_;
  std::string last_character_;
};

}  // namespace gloam::keeper
