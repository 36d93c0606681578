#include "web-scoreboard/screens/screen_patch.hpp"

#include <nlohmann/json.hpp>

#include <algorithm>

#include "web-scoreboard/screens/runs.hpp"

namespace gloam::web {

nlohmann::json screen_patch(const protocol::Screen& before, const protocol::Screen& after) {
  const auto [columns, rows] = after.size();
  const auto cells_in = [width = static_cast<std::size_t>(columns)](const protocol::Screen& screen,
                                                                    int row) {
    return screen.cells().subspan(row * width, width);
  };
  auto lines = nlohmann::json::object();
  for (int row = 0; row < rows; ++row) {
    if (before.size() == after.size() &&
        std::ranges::equal(cells_in(before, row), cells_in(after, row))) {
      continue;
    }
    auto& line = lines[std::to_string(row)] = nlohmann::json::array();
    for (const Run& run : runs_of(after, row)) {
      line.push_back(nlohmann::json::array({run.text, run.classes}));
    }
  }
  return {{"columns", columns}, {"rows", rows}, {"lines", std::move(lines)}};
}

std::string message_text(const nlohmann::json& message) {
  return message.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

}  // namespace gloam::web
