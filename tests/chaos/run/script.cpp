#include "tests/chaos/run/script.hpp"

#include <algorithm>

#include "daemon/base/system/text.hpp"
#include "game/core/geometry/grid.hpp"
#include "game/tools/bot/play.hpp"
#include "game/ui/game.hpp"
#include "tests/support/fixtures/games.hpp"

namespace gloam::chaos {

ScreenHash hash_of_screen(std::string_view text) {
  constexpr std::size_t last_row_count = 4;
  const auto rows = daemon::lines_of(text);
  std::string kept;
  std::vector<std::string> below_map;
  for (std::size_t number = 1; number < rows.size(); ++number) {
    const std::string& row = rows[number];
    const std::size_t start = row.find_first_not_of(' ');
    if (number <= core::grid_height) {
      kept.append(row).append("\n");
    } else if (start != std::string::npos && row[start] != '|') {
      below_map.push_back(row);
    }
  }
  for (const std::string& row :
       std::span(below_map).last(std::min(below_map.size(), last_row_count))) {
    kept.append(row).append("\n");
  }
  return std::hash<std::string>()(kept);
}

protocol::Log keys_in(const protocol::Log& log) {
  protocol::Log keys;
  for (const protocol::Event& event : log) {
    if (event.kind == protocol::EventKind::key) {
      keys.push_back(protocol::key_event(event.key()));
    }
  }
  return keys;
}

Prediction predict(const protocol::Setup& setup, const protocol::Log& keys) {
  ui::Game game(setup);
  protocol::Screen screen(terminal_size);
  ui::Viewport viewport;
  Prediction prediction;
  const auto look = [&] {
    screen.clear();
    game.draw(screen, viewport);
    std::string text;
    for (int row = 0; row < terminal_size.rows; ++row) {
      text += screen.row_text(row);
      text += '\n';
    }
    prediction.screens.push_back(hash_of_screen(text));
    prediction.turns.push_back(game.turns());
  };
  look();
  for (auto key = keys.begin(); key != keys.end() && !game.has_ended(); ++key) {
    game.apply(*key);
    look();
  }
  prediction.has_ended = game.has_ended();
  return prediction;
}

Script::Script(const protocol::Setup& setup, Dice& dice) {
  const std::uint32_t roll = dice.below(40);
  const protocol::Log whole = keys_in(
      tools::play_game(setup, {roll == 0 ? tools::Policy::careful : tools::Policy::naive}).log);
  protocol::Log brief = whole;
  brief.resize(std::min<std::size_t>(whole.size(), 5 + dice.below(30)));
  for (const char key : std::string_view("\x1b\x1bQyes\r")) {
    brief.push_back(protocol::key_event(protocol::key_of(key)));
  }
  if (roll < 10 || !adopt(setup, std::move(brief))) {
    adopt(setup, whole);
  }
}

bool Script::adopt(const protocol::Setup& setup, protocol::Log keys) {
  Prediction prediction = predict(setup, keys);
  screens_ = std::move(prediction.screens);
  keys_ = std::move(keys);
  keys_.resize(screens_.size() - 1);
  return prediction.has_ended;
}

std::size_t Script::end_of_burst(std::size_t start, std::size_t length) const {
  const std::span screens(screens_);
  std::size_t end = std::min(start + length, keys_.size());
  while (end < keys_.size() &&
         std::ranges::count(screens.subspan(start, end - start), screens[end]) > 0) {
    ++end;
  }
  return end;
}

std::string Script::bytes_between(std::size_t start, std::size_t end) const {
  const auto burst = std::span(keys_).subspan(start, end - start);
  return test::typed({burst.begin(), burst.end()});
}

}  // namespace gloam::chaos
