#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "game/protocol/terminal/key.hpp"

struct TermKey;

namespace gloam::daemon {

/// Turns a terminal's bytes into keys. What is no key of ours is dropped.
class KeyDecoder {
 public:
  explicit KeyDecoder(const std::string& terminal_name);

  /// How many bytes `push` can take.
  std::size_t room() const;
  void push(std::string_view bytes);

  /// Empty when more bytes are needed.
  std::optional<protocol::Key> next();

  /// For a guest game, to which Ctrl-H and Ctrl-J are keys of their own, as are Ctrl-\ to Ctrl-_.
  void keep_controls(bool keeps) { keeps_controls_ = keeps; }

  /// The bytes held could be keys, such as Esc, or the start of a longer one.
  bool is_undecided() const { return is_undecided_; }
  /// Makes the next call of `next` take them as they are.
  void stop_waiting() { is_forced_ = true; }

 private:
  std::unique_ptr<TermKey, void (*)(TermKey*)> termkey_;
  std::optional<protocol::Key> after_escape_;
  bool keeps_controls_ = false;
  bool is_after_return_ = false;
  bool is_undecided_ = false;
  bool is_forced_ = false;
};

}  // namespace gloam::daemon
