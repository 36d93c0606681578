#include "game/tools/duels/duel_report.hpp"

#include <nlohmann/json.hpp>

#include <algorithm>

#include "game/ui/words/text.hpp"

namespace gloam::tools {
namespace {

constexpr int kind_width = 21;

int column_width(content::Background background) {
  return std::max(ui::width_of(about(background).name) + 1, 9);
}

int won_percent(const Bouts& bouts) { return 100 * bouts.won / bouts.fought; }

int lost_percent(const Bouts& bouts) { return bouts.lost_percents / bouts.fought; }

}  // namespace

std::string json_report(const std::vector<DuelRow>& rows, const std::string& seed) {
  nlohmann::json duels = nlohmann::json::array();
  for (const DuelRow& row : rows) {
    nlohmann::json builds;
    for (const content::Background background : content::all<content::Background>) {
      const Bouts& bouts = row.bouts[content::index(background)];
      builds[std::string(about(background).name)] = {
          {"rounds", bouts.fought},
          {"wins", bouts.won},
          {"draws", bouts.drawn},
          {"reserves_lost_percent", lost_percent(bouts)}};
    }
    duels.push_back({{"monster", about(row.kind).name},
                     {"level", row.level},
                     {"unique", about(row.kind).unique},
                     {"builds", builds}});
  }
  const nlohmann::json report{{"seed", seed}, {"duels", duels}};
  return report.dump(2, ' ', false, nlohmann::json::error_handler_t::replace) + '\n';
}

std::string text_report(const std::vector<DuelRow>& rows, const std::string& seed) {
  std::string text =
      ui::fill("Seed {}: percent of duels won / percent of reserves lost. * is a unique.\n\n{}",
               {ui::printable(seed), ui::padded("Level and kind", kind_width + 4)});
  for (const content::Background background : content::all<content::Background>) {
    text += ui::right_aligned(about(background).name, column_width(background));
  }
  text += '\n';
  for (const DuelRow& row : rows) {
    text +=
        ui::fill("{} {}{}", {ui::right_aligned(row.level, 2), about(row.kind).unique ? "*" : " ",
                             ui::padded(std::string(about(row.kind).name), kind_width)});
    for (const content::Background background : content::all<content::Background>) {
      const Bouts& bouts = row.bouts[content::index(background)];
      text += ui::right_aligned(
          ui::fill("{}/{}", {won_percent(bouts), ui::right_aligned(lost_percent(bouts), 3)}),
          column_width(background));
    }
    text += '\n';
  }
  return text;
}

}  // namespace gloam::tools
