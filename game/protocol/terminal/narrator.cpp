#include "game/protocol/terminal/narrator.hpp"

#include <algorithm>
#include <cctype>

namespace gloam::protocol {
namespace {

std::string words_in_row(const Screen& screen, int row) {
  std::string words;
  for (const Cell& cell : screen.row(row)) {
    const bool is_decoration = cell.glyph >= u'\u2500' && cell.glyph <= u'\u25ff';
    const char letter = is_decoration ? ' ' : cell.ascii;
    // A wide gap is kept as two spaces, since it parts columns.
    if (letter != ' ' || (!words.empty() && !words.ends_with("  "))) {
      words += letter;
    }
  }
  return words.erase(words.find_last_not_of(' ') + 1);
}

}  // namespace

std::vector<Narration::Line> lines_on(const Screen& screen) {
  std::vector<Narration::Line> lines;
  std::string chosen;
  for (int row = 0; row < screen.size().rows; ++row) {
    std::string words = words_in_row(screen, row);
    if (screen.cursor && screen.cursor->row == row && words.starts_with('>')) {
      chosen = words.erase(0, words.find_first_not_of("> "));
    }
    if (std::ranges::any_of(words, [](unsigned char each) { return std::isalnum(each) != 0; })) {
      lines.push_back({std::move(words)});
    }
  }
  if (!chosen.empty()) {
    lines.push_back({"Chosen: " + chosen});
  }
  return lines;
}

// A line ends only when the next begins, so that typing can be echoed on it.
std::string Narrator::tell(const Narration& narration) {
  std::vector<std::string> fresh = narration.news;
  std::set<std::string> standing;
  for (const auto& [text, identity] : narration.lines) {
    const std::string& known_as = identity.empty() ? text : identity;
    if (!told_.contains(known_as)) {
      fresh.push_back(text);
    }
    standing.insert(known_as);
  }
  told_ = std::move(standing);
  std::string bytes;
  for (const std::string& line : fresh) {
    const bool is_typing = fresh.size() == 1 && narration.news.empty() && !last_.empty() &&
                           line.starts_with(last_) && line != last_;
    bytes += is_typing ? line.substr(last_.size()) : "\r\n" + line;
    last_ = line;
  }
  return bytes;
}

}  // namespace gloam::protocol
