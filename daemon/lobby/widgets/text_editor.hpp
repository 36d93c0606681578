#pragma once

#include <string>
#include <vector>

#include "game/protocol/terminal/key.hpp"
#include "game/protocol/terminal/screen.hpp"

namespace gloam::daemon {

/// Edits lines of UTF-8. Invalid bytes are kept as they are.
class TextEditor {
 public:
  TextEditor(std::string_view text, std::size_t most_bytes);

  /// Throws Refusal for a key that would make the text too large.
  void on_key(protocol::Key key, int page_rows);
  void draw(protocol::Screen& screen, int top, int rows);

  /// Each line ends in a line feed.
  std::string text() const;
  bool is_changed() const { return is_changed_; }

 private:
  bool move(protocol::Key key, int page_rows);
  void step(bool is_forward);
  void insert(std::string_view text);
  void erase_next();
  void cut_line(bool adds_to_last);

  /// The last element is what follows the last line feed.
  std::vector<std::string> lines_;
  std::size_t most_bytes_;
  std::size_t size_ = 0;
  std::size_t row_ = 0;
  /// The cursor's offset in its line, in bytes.
  std::size_t place_ = 0;
  std::size_t top_ = 0;
  std::string cut_;
  bool has_just_cut_ = false;
  bool is_changed_ = false;
};

}  // namespace gloam::daemon
