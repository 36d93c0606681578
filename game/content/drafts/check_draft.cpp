#include <algorithm>

#include "game/content/drafts/draft.hpp"
#include "game/content/drafts/words.hpp"
#include "game/core/geometry/cell_set.hpp"

namespace gloam::content {
namespace {

using core::CellSet;
using core::Point;

// These are the capacities of the lists in a floor's Requests and Site.
constexpr int most_entrances = 16;
constexpr int most_requests = 32;
constexpr int most_people = 14;
constexpr int most_signs = 16;
constexpr int most_exits = 5;

[[noreturn]] void reject(const Draft& draft, Point cell, const std::string& cause) {
  throw DraftError{draft.file, draft.first_row_line + cell.y,
                   cause + " in column " + std::to_string(cell.x + 1)};
}

[[noreturn]] void reject(const Draft& draft, const std::string& cause) {
  throw DraftError{draft.file, draft.first_row_line, cause};
}

const DraftSymbol& symbol_at(const Draft& draft, Point cell) {
  return draft.symbols.at(draft.rows[cell.y][cell.x]);
}

bool is_drawn(const Draft& draft, Point cell) {
  return cell.x >= 0 && cell.y >= 0 && cell.x < draft.width() && cell.y < draft.height() &&
         symbol_at(draft, cell).piece != Piece::outside;
}

/// Returns the cells in reading order.
template <typename Wanted>
std::vector<Point> cells_where(const Draft& draft, Wanted wanted) {
  std::vector<Point> cells;
  for (int y = 0; y < draft.height(); ++y) {
    for (int x = 0; x < draft.width(); ++x) {
      if (is_drawn(draft, {x, y}) && wanted(symbol_at(draft, {x, y}))) {
        cells.push_back({x, y});
      }
    }
  }
  return cells;
}

std::vector<Point> cells_with(const Draft& draft, core::FixedList<Piece, 4> pieces) {
  return cells_where(draft,
                     [&](const DraftSymbol& symbol) { return pieces.contains(symbol.piece); });
}

bool can_be_walked(const DraftSymbol& symbol) { return about(symbol.terrain).is_passable(); }

/// Also counts rock, which a pick can dig, and lava, which the flask can crust over.
bool can_be_forced(const DraftSymbol& symbol) {
  return can_be_walked(symbol) || about(symbol.terrain).diggable || symbol.terrain == Terrain::lava;
}

/// Returns the passable cells of the outline.
std::vector<Point> openings_of(const Draft& draft) {
  std::vector<Point> cells = cells_where(draft, can_be_walked);
  std::erase_if(cells, [&](Point cell) {
    return std::all_of(core::directions.begin(),
                       core::directions.begin() + core::straight_directions,
                       [&](Point step) { return is_drawn(draft, cell + step); });
  });
  return cells;
}

/// Returns the cells that can be stood on or beside.
template <typename CanCross>
CellSet within_reach(const Draft& draft, std::vector<Point> pending, CanCross can_cross) {
  CellSet reached;
  for (const Point start : pending) {
    reached.insert(start);
  }
  while (!pending.empty()) {
    const Point from = pending.back();
    pending.pop_back();
    for (const Point step : core::directions) {
      const Point cell = from + step;
      if (is_drawn(draft, cell) && !reached.contains(cell)) {
        reached.insert(cell);
        if (can_cross(cell)) {
          pending.push_back(cell);
        }
      }
    }
  }
  return reached;
}

void require_reached(const Draft& draft, const CellSet& reached, const std::vector<Point>& cells,
                     const std::string& what) {
  for (const Point cell : cells) {
    if (!reached.contains(cell)) {
      reject(draft, cell, "unreachable " + what);
    }
  }
}

void require_at_most(const Draft& draft, const std::vector<Point>& cells, int most,
                     const std::string& what) {
  if (static_cast<int>(cells.size()) > most) {
    reject(draft, cells[most],
           "more than " + std::to_string(most) + " " + what + ": one too many is");
  }
}

void check_size(const Draft& draft) {
  Point most{core::grid_width, core::grid_height};
  std::string limit = "a floor is at most 64x32";
  if (draft.purpose == Purpose::room) {
    most = {13, 9};
    limit = "a room is at most 13x9";
  } else if (draft.purpose == Purpose::vault) {
    most = draft.great ? Point{26, 13} : Point{15, 9};
    limit = "a vault is at most 15x9, and a great vault 26x13";
  }
  if (draft.width() > most.x || draft.height() > most.y) {
    reject(draft, "too large at " + std::to_string(draft.width()) + "x" +
                      std::to_string(draft.height()) + ": " + limit);
  }
}

void check_contents(const Draft& draft) {
  require_at_most(draft, cells_with(draft, {Piece::monster}), most_requests, "monsters");
  require_at_most(draft, cells_with(draft, {Piece::loot, Piece::loot_or_trap}), most_requests,
                  "items");
  require_at_most(draft, cells_with(draft, {Piece::lore, Piece::lesson}), most_signs,
                  "inscriptions");
  if (draft.purpose == Purpose::floor) {
    return;
  }
  const std::vector<Point> misplaced = cells_where(draft, [](const DraftSymbol& symbol) {
    constexpr core::FixedList<Piece, 3> pieces{Piece::person, Piece::lesson, Piece::arrival};
    constexpr core::FixedList<Terrain, 4> terrains{Terrain::stairs_up, Terrain::stairs_down,
                                                   Terrain::gong, Terrain::cold_beacon};
    return pieces.contains(symbol.piece) || symbol.piece == Piece::way_onward ||
           terrains.contains(symbol.terrain);
  });
  if (!misplaced.empty()) {
    reject(draft, misplaced[0], "only a fixed floor may have what is drawn");
  }
  const std::vector<Point> entrances = openings_of(draft);
  if (entrances.empty()) {
    reject(draft, "no entrance: put a door or a floor cell in the outline");
  }
  require_at_most(draft, entrances, most_entrances, "entrances");
}

void check_vault(const Draft& draft) {
  const CellSet reached = within_reach(
      draft, openings_of(draft), [&](Point cell) { return can_be_forced(symbol_at(draft, cell)); });
  require_reached(draft, reached, cells_with(draft, {Piece::loot, Piece::loot_or_trap}), "loot");
}

void check_room(const Draft& draft) {
  if (draft.width() < 7 || draft.height() < 7 || draft.symbols.contains('-')) {
    reject(draft, "a room is a whole rectangle of at least 7x7");
  }
  const std::vector<Point> doorways = openings_of(draft);
  const auto sides_of = [&](Point cell) {
    return std::array{cell.x == 0, cell.y == 0, cell.x == draft.width() - 1,
                      cell.y == draft.height() - 1};
  };
  for (int side = 0; side < 4; ++side) {
    if (std::none_of(doorways.begin(), doorways.end(),
                     [&](Point cell) { return sides_of(cell)[side]; })) {
      reject(draft, "no entrance in one side: a room needs a doorway in each of the four");
    }
  }
  // A doorway that is not used is walled up, so no way may lead through one.
  const CellSet reached = within_reach(draft, {doorways[0]}, [&](Point cell) {
    return can_be_walked(symbol_at(draft, cell)) &&
           std::find(doorways.begin(), doorways.end(), cell) == doorways.end();
  });
  require_reached(draft, reached, cells_with(draft, {Piece::loot, Piece::loot_or_trap}), "loot");
  require_reached(draft, reached, cells_where(draft, can_be_walked), "ground");
}

void check_floor(const Draft& draft) {
  if (draft.places.size() != 1) {
    throw DraftError{draft.file, std::max(draft.places_line, 1),
                     "a fixed floor needs 'places:' with one place"};
  }
  if (const std::vector<Point> gaps = openings_of(draft); !gaps.empty()) {
    reject(draft, gaps[0], "a fixed floor's outline must be solid, but is open");
  }
  const std::vector<Point> arrivals = cells_with(draft, {Piece::arrival, Piece::way_back});
  if (arrivals.empty()) {
    reject(draft, "no entrance: draw '@' or '<' where the player arrives");
  }
  require_at_most(draft, arrivals, 1, "arrival");
  require_at_most(draft, cells_with(draft, {Piece::person}), most_people, "people");
  require_at_most(draft, cells_with(draft, {Piece::way_onward}), most_exits - 1, "ways onward");
  const CellSet reached = within_reach(
      draft, arrivals, [&](Point cell) { return can_be_walked(symbol_at(draft, cell)); });
  require_reached(draft, reached, cells_with(draft, {Piece::loot, Piece::loot_or_trap}), "loot");
  require_reached(draft, reached, cells_with(draft, {Piece::person}), "person");
  require_reached(draft, reached, cells_where(draft, can_be_walked), "ground");
}

}  // namespace

void check_draft(const Draft& draft) {
  check_size(draft);
  check_contents(draft);
  switch (draft.purpose) {
    case Purpose::vault:
      return check_vault(draft);
    case Purpose::room:
      return check_room(draft);
    case Purpose::floor:
      return check_floor(draft);
  }
}

void check_distinct(const std::vector<Draft>& drafts) {
  std::map<std::string, std::string> files_by_name;
  std::map<std::string, std::string> files_by_place;
  for (const Draft& draft : drafts) {
    if (const auto [first, is_new] = files_by_name.emplace(lower_case(draft.name), draft.file);
        !is_new) {
      throw DraftError{draft.file, draft.name_line,
                       "duplicate name '" + draft.name + "': " + first->second + " has it too"};
    }
    if (draft.purpose != Purpose::floor) {
      continue;
    }
    if (const auto [first, is_new] = files_by_place.emplace(draft.places[0], draft.file); !is_new) {
      throw DraftError{draft.file, draft.places_line,
                       "duplicate floor: " + first->second + " draws this place too"};
    }
  }
}

}  // namespace gloam::content
