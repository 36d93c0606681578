#include "game/tools/map/picture.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <vector>

#include "game/content/story/person.hpp"

namespace gloam::tools {
namespace {

using content::Terrain;
using core::CellSet;
using core::Point;
using rules::Floor;

/// Entries in the order in which they were first added, each with how often it was.
class Legend {
 public:
  void add(const std::string& entry) {
    const auto found = std::find_if(entries_.begin(), entries_.end(),
                                    [&](const auto& each) { return each.first == entry; });
    if (found == entries_.end()) {
      entries_.emplace_back(entry, 1);
    } else {
      ++found->second;
    }
  }

  std::string text(std::string_view title, bool counted = true) const {
    constexpr std::size_t width = 79;
    std::string lines;
    std::string line = fmt::format("{:<10}", title);
    const std::size_t margin = line.size();
    for (const auto& [entry, count] : entries_) {
      const std::string words = counted && count > 1 ? fmt::format("{} x{}", entry, count) : entry;
      if (line.size() > margin) {
        line += ',';
        if (line.size() + words.size() + 1 > width) {
          lines += line + '\n';
          line.assign(margin - 1, ' ');
        }
        line += ' ';
      }
      line += words;
    }
    return entries_.empty() ? "" : lines + line + '\n';
  }

 private:
  std::vector<std::pair<std::string, int>> entries_;
};

std::string terrain_legend(const Floor& floor, const CellSet& shown) {
  Legend legend;
  for (const Terrain terrain : content::all<Terrain>) {
    if (!(floor.map.cells_of(terrain) & shown).empty()) {
      legend.add(fmt::format("{} {}", about(terrain).symbol, about(terrain).name));
    }
  }
  return legend.text("Terrain", false);
}

std::string monster_legend(const Floor& floor, const CellSet& shown) {
  Legend legend;
  for (rules::Handle handle = 1; handle < floor.actors.size(); ++handle) {
    const rules::Actor& monster = floor.actors[handle];
    const std::string rank =
        monster.rank == content::Rank::common ? "" : fmt::format("{} ", about(monster.rank).name);
    if (shown.contains(monster.at)) {
      legend.add(fmt::format("{} {}{} (level {})", about(monster.kind).symbol, rank,
                             about(monster.kind).name, monster.level));
    }
  }
  return legend.text("Monsters");
}

std::string loot_legend(const Floor& floor, const CellSet& shown) {
  Legend legend;
  for (const rules::Loot& loot : floor.loot) {
    const content::Stack& stack = loot.stack;
    if (shown.contains(loot.at)) {
      legend.add(fmt::format("{} {}{}{}{}", about(stack.category()).symbol,
                             stack.count > 1 ? fmt::format("{} ", stack.count) : "",
                             stack.quality != 0 ? fmt::format("{:+} ", stack.quality) : "",
                             about(stack.kind).name,
                             stack.artefact == content::Artefact::none ? "" : " (artefact)"));
    }
  }
  return legend.text("Loot");
}

std::string notes_on(const Floor& floor, content::Mode mode) {
  constexpr std::array feelings{"",       "calm",   "perilous", "vault", "great vault",
                                "unique", "portal", "altar"};
  Legend exits;
  for (const rules::Exit& exit : floor.exits) {
    if (exit.way != rules::Way::back) {
      exits.add(fmt::format("{} to {} {}", about(floor.map[exit.at]).symbol,
                            about(exit.to.place).name, stage_of(mode, exit.to).depth));
    }
  }
  Legend people;
  for (const rules::Resident& resident : floor.residents) {
    people.add(std::string(about(resident.person).name));
  }
  Legend notes;
  notes.add(fmt::format("arrival at column {} of row {}", floor.arrival.x, floor.arrival.y));
  for (const rules::Feeling feeling : floor.feelings) {
    notes.add(feelings.at(static_cast<std::size_t>(feeling)));
  }
  if (!floor.zone.cells.empty()) {
    notes.add(fmt::format("zone of the {}", about(floor.zone.of).name));
  }
  return exits.text("Exits") + people.text("People") + notes.text("Notes");
}

/// Rock that touches nothing is left blank, as it is on a player's map.
std::string map_text(const Floor& floor, const CellSet& shown) {
  const CellSet rock = floor.map.cells_of(Terrain::wall) | floor.map.cells_of(Terrain::hard_wall);
  std::vector<std::string> rows(core::grid_height, std::string(core::grid_width, ' '));
  const auto draw = [&](Point cell, char symbol) {
    if (shown.contains(cell)) {
      rows[cell.y][cell.x] = symbol;
    }
  };
  (~rock).grown().for_each([&](Point cell) { draw(cell, about(floor.map[cell]).symbol); });
  for (const rules::Loot& loot : floor.loot) {
    draw(loot.at, about(loot.stack.category()).symbol);
  }
  for (rules::Handle handle = 1; handle < floor.actors.size(); ++handle) {
    draw(floor.actors[handle].at, about(floor.actors[handle].kind).symbol);
  }
  std::string text;
  for (const std::string& row : rows) {
    const std::size_t last = row.find_last_not_of(' ');
    text += last == std::string::npos ? "" : row.substr(0, last + 1) + '\n';
  }
  return text;
}

std::string picture_within(const Floor& floor, content::Mode mode, const CellSet& shown) {
  return fmt::format("{}, depth {} ({})\n", about(floor.id.place).name,
                     stage_of(mode, floor.id).depth, about(mode).name) +
         map_text(floor, shown) + terrain_legend(floor, shown) + monster_legend(floor, shown) +
         loot_legend(floor, shown);
}

}  // namespace

std::string picture_of(const Floor& floor, content::Mode mode) {
  return picture_within(floor, mode, ~CellSet{}) + notes_on(floor, mode);
}

std::string picture_of_vaults(const Floor& floor, content::Mode mode) {
  return picture_within(floor, mode, floor.vaults.grown().grown().grown());
}

}  // namespace gloam::tools
