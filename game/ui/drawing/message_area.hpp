#pragma once

#include <vector>

#include "game/ui/drawing/pane.hpp"
#include "game/ui/input/session.hpp"

namespace gloam::ui {

struct MessageLine {
  std::vector<Message> messages;
  int width = 0;
  bool is_news = false;
};

/// The latest messages, a turn to a line.
struct MessageLog {
  /// Oldest first.
  std::vector<MessageLine> lines;
  /// How many of them tell of this very turn.
  int fresh_lines = 0;
};

/// At least `rows` lines, if there have been so many, for a pane of this width.
MessageLog lay_out_messages(const Session& session, int width, int rows);

/// The last lines that fit. News is marked, and the rest is grey.
void draw_messages(const Pane& pane, const MessageLog& log);

/// One message to each line of this width.
std::vector<Message> wrap_paragraphs(const std::vector<Message>& paragraphs, int width);

/// From the top of the pane, wrapped.
void draw_paragraphs(const Pane& pane, const std::vector<Message>& paragraphs);

}  // namespace gloam::ui
