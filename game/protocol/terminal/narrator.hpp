#pragma once

#include <set>
#include <string>
#include <vector>

#include "game/protocol/terminal/screen.hpp"

namespace gloam::protocol {

/// What there is to say of one moment, for somebody who cannot see the screen.
struct Narration {
  struct Line {
    std::string text;
    /// The line is said again only when this changes. If it is empty, the text is used.
    std::string identity;
  };

  /// What has just happened. It is said once.
  std::vector<std::string> news;
  /// How things stand.
  std::vector<Line> lines;
};

/// Reads a screen's rows as lines, without its decoration, and adds which of them is chosen.
std::vector<Narration::Line> lines_on(const Screen& screen);

/// Turns each narration into plain lines for a terminal, and leaves out what has not changed.
class Narrator {
 public:
  std::string tell(const Narration& narration);

  /// The next narration is told whole.
  void forget() {
    told_.clear();
    last_.clear();
  }

 private:
  std::set<std::string> told_;
  std::string last_;
};

}  // namespace gloam::protocol
