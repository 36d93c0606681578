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
  /// How many of the lines are about the current turn.
  int fresh_lines = 0;
};

/// Returns at least `rows` lines, if there have been so many, for a pane of this width.
MessageLog lay_out_messages(const Session& session, int width, int rows);

/// Draws the last lines that fit. New messages are marked, and the rest are grey.
void draw_messages(const Pane& pane, const MessageLog& log);

/// Returns one Message for each wrapped line.
std::vector<Message> wrap_paragraphs(const std::vector<Message>& paragraphs, int width);

/// Wraps the paragraphs and draws them from the top of the pane.
void draw_paragraphs(const Pane& pane, const std::vector<Message>& paragraphs);

}  // namespace gloam::ui
