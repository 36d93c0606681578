#include "game/rules/generation/set_pieces/set_pieces.hpp"

#include <algorithm>

#include "game/content/story/phrase.hpp"
#include "game/core/paths/flood.hpp"
#include "game/core/random/pick.hpp"
#include "game/rules/generation/set_pieces/shops.hpp"

namespace gloam::rules {
namespace {

using content::Drawing;
using content::Piece;

/// Mirrors and turns an offset within a drawing.
Point oriented(Point offset, int orientation) {
  const Point mirrored{(orientation & 1) != 0 ? -offset.x : offset.x,
                       (orientation & 2) != 0 ? -offset.y : offset.y};
  return (orientation & 4) != 0 ? Point{mirrored.y, mirrored.x} : mirrored;
}

Point placed(const Drawing& drawing, Placement placement, Point cell) {
  const Point far_corner = oriented({drawing.width - 1, drawing.height - 1}, placement.orientation);
  const Point overhang{std::min(far_corner.x, 0), std::min(far_corner.y, 0)};
  return placement.top_left + oriented(cell, placement.orientation) - overhang;
}

bool is_part_of(const Drawing& drawing, Point cell) {
  return cell.x >= 0 && cell.y >= 0 && cell.x < drawing.width && cell.y < drawing.height &&
         drawing.at(cell).piece != Piece::outside;
}

/// Visits each symbol with its cell on the floor, in the drawing's reading order.
template <typename Visit>
void for_each_symbol(const Drawing& drawing, Placement placement, Visit visit) {
  for (int y = 0; y < drawing.height; ++y) {
    for (int x = 0; x < drawing.width; ++x) {
      const content::Symbol& symbol = drawing.at({x, y});
      if (symbol.piece != Piece::outside) {
        visit(symbol, placed(drawing, placement, {x, y}));
      }
    }
  }
}

void write_inscription(Floor& floor, Point at, content::Phrase phrase) {
  if (floor.inscriptions.full()) {
    floor.map.set(at, Terrain::floor);
  } else {
    floor.inscriptions.push_back({at, phrase});
  }
}

/// Prefers a phrase that the floor does not have yet.
content::Phrase fresh_lore(const Floor& floor, core::Stream& rolls) {
  auto lore = content::phrases_for(about(floor.id.place).language, content::Occasion::lore);
  for (const Inscription& written : floor.inscriptions) {
    const content::Phrase* found = std::find(lore.begin(), lore.end(), written.phrase);
    if (found != lore.end() && lore.size() > 1) {
      lore.erase(static_cast<int>(found - lore.begin()));
    }
  }
  return core::pick_one(lore, rolls);
}

void draw_symbol(Floor& floor, const content::Symbol& symbol, Point at, Requests& requests,
                 core::Stream& rolls) {
  floor.map.set(at, symbol.terrain);
  requests.cells.insert(at);
  Piece piece = symbol.piece;
  if (piece == Piece::loot_or_trap) {
    piece = rolls.percent(50) ? Piece::loot : Piece::trap;
  }
  if (piece == Piece::monster && symbol.monster != content::Monster::keeper) {
    requests.monsters.push_back({at, symbol.deeper, symbol.monster,
                                 symbol.awake ? Awareness::wandering : Awareness::asleep});
  } else if (piece == Piece::loot) {
    requests.loot.push_back({at, symbol.deeper, symbol.item});
  } else if (piece == Piece::trap) {
    requests.traps.insert(at);
  } else if (piece == Piece::lore) {
    write_inscription(floor, at, fresh_lore(floor, rolls));
  } else if (piece == Piece::lesson) {
    write_inscription(floor, at, content::phrase_of(symbol.lesson));
  }
}

CellSet sealed_cells(const Map& map, const Requests& requests) {
  const CellSet inside = map.passable() & requests.cells & CellSet::interior();
  CellSet sealed = inside;
  for (const Entrance& entrance : requests.entrances) {
    if (sealed.contains(entrance.at)) {
      sealed -= core::reachable(inside, entrance.at);
    }
  }
  return sealed;
}

/// The tutorial's stairs lead nowhere: taking them ends the game.
void add_way_onward(Floor& floor, content::Mode mode, Point at) {
  const core::FixedList<FloorId, 2> next = content::floors_after(mode, floor.id);
  const auto earlier = std::count_if(floor.exits.begin(), floor.exits.end(),
                                     [](const Exit& exit) { return exit.way == Way::onward; });
  floor.exits.push_back(
      {at, next.empty() ? floor.id : next[static_cast<int>(earlier % next.size())], Way::onward});
}

/// Places the pieces that only a fixed floor has.
void settle_symbol(Floor& floor, content::Mode mode, const content::Symbol& symbol, Point at,
                   core::Stream& rolls) {
  const int level = content::stage_of(mode, floor.id).level;
  if (symbol.piece == Piece::arrival) {
    floor.arrival = at;
  } else if (symbol.piece == Piece::way_back) {
    floor.arrival = at;
    floor.exits.push_back({.at = at, .way = Way::back});
  } else if (symbol.piece == Piece::way_onward) {
    add_way_onward(floor, mode, at);
  } else if (symbol.piece == Piece::person) {
    floor.residents.push_back({at, symbol.person});
    stock_seller(floor, symbol.person, level + 1, rolls);
  } else if (symbol.monster == content::Monster::keeper) {
    Actor keeper = make_monster(content::Monster::keeper, level + symbol.deeper, at);
    keeper.carries_ember = true;
    floor.actors.push_back(keeper);
  }
}

}  // namespace

Point size_of(const Drawing& drawing, int orientation) {
  const Point size = oriented({drawing.width, drawing.height}, orientation);
  return {core::magnitude(size.x), core::magnitude(size.y)};
}

Entrances entrances_of(const Drawing& drawing, Placement placement) {
  Entrances entrances;
  for (int y = 0; y < drawing.height; ++y) {
    for (int x = 0; x < drawing.width; ++x) {
      const Point cell{x, y};
      if (!about(drawing.at(cell).terrain).is_passable()) {
        continue;
      }
      for (int side = 0; side < core::straight_directions; ++side) {
        if (!is_part_of(drawing, cell + core::directions[side])) {
          entrances.push_back({placed(drawing, placement, cell),
                               oriented(core::directions[side], placement.orientation)});
          break;
        }
      }
    }
  }
  return entrances;
}

Requests stamp(Floor& floor, const Drawing& drawing, Placement placement, core::Stream& rolls) {
  Requests requests{.entrances = entrances_of(drawing, placement)};
  for_each_symbol(drawing, placement, [&](const content::Symbol& symbol, Point at) {
    draw_symbol(floor, symbol, at, requests, rolls);
  });
  if (drawing.purpose == content::Purpose::vault) {
    floor.vaults |= requests.cells;
    requests.sealed = sealed_cells(floor.map, requests);
  } else {
    for (const Entrance& doorway : requests.entrances) {
      floor.map.set(doorway.at, Terrain::wall);
    }
  }
  return requests;
}

Requests build_fixed_floor(Floor& floor, content::Mode mode, FloorId id, core::Stream& rolls) {
  const Drawing& drawing = *content::fixed_floor(id.place);
  const Placement centred{
      {(core::grid_width - drawing.width) / 2, (core::grid_height - drawing.height) / 2}};
  floor.id = id;
  floor.map.fill(~CellSet{}, Terrain::hard_wall);
  Requests requests = stamp(floor, drawing, centred, rolls);
  for_each_symbol(drawing, centred, [&](const content::Symbol& symbol, Point at) {
    settle_symbol(floor, mode, symbol, at, rolls);
  });
  return requests;
}

}  // namespace gloam::rules
