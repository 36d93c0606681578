#include "game/tools/bot/errands.hpp"

#include <algorithm>

#include "game/content/story/person.hpp"
#include "game/tools/bot/gear.hpp"
#include "game/tools/bot/routes.hpp"
#include "game/tools/bot/supplies.hpp"

namespace gloam::tools {
namespace {

using content::Deed;
using content::Terrain;

int count_held(const View& view, content::Item kind) {
  int count = 0;
  for (int slot = 0; slot < rules::pack_size; ++slot) {
    count += view.holds(slot) && view.pack(slot).is(kind) ? view.pack(slot).stack.count : 0;
  }
  return count;
}

/// The gain is in thousandths, as StrengthModel gives it.
int gain_from_supply(const View& view, const rules::ItemFace& item) {
  const content::Working& use = about(item.stack.kind).use;
  const auto does = [&](Deed deed) { return amount_of(use, deed).has_value(); };
  if (item.is(content::Item::oil)) {
    return view.mode() == content::Mode::arena ? 0
           : view.oil() < 300                  ? 150
           : view.oil() < 700                  ? 40
                                               : 0;
  }
  if (does(Deed::feed)) {
    return view.mode() != content::Mode::arena && view.food_turns() < 2000 ? 150 : 0;
  }
  if (does(Deed::enlighten) || does(Deed::improve_weapon)) {
    return 50;
  }
  const int gain = does(Deed::heal)                              ? 90
                   : does(Deed::teleport) || does(Deed::refresh) ? 45
                   : does(Deed::harm) || does(Deed::afflict)     ? 20
                                                                 : 0;
  return gain * 2 / (2 + count_held(view, item.stack.kind));
}

int gain_from_ware(const View& view, const StrengthModel& scales, const rules::WareView& ware) {
  const rules::Actor& self = view.self();
  const int missing = 100 - 100 * self.health / self[Attribute::health];
  switch (ware.service) {
    case rules::Service::item:
      return is_gear(ware.item.category) ? gain_from_wearing(view, scales, ware.item)
                                         : gain_from_supply(view, ware.item);
    case rules::Service::healing:
      return missing > 20 ? 6 * missing : 0;
    case rules::Service::uncursing:
      for (int slot = 0; slot < rules::pack_size; ++slot) {
        if (const content::Stack stack = view.pack(slot).stack;
            stack.worn && stack.curse != content::Curse::none) {
          return 80;
        }
      }
      return 0;
    default:
      return 0;
  }
}

/// The best bargain of all the floor's sellers, so that the first shop does not get all the gold.
std::optional<std::pair<Point, Command>> best_bargain(const View& view, const Build& build,
                                                      const Memory& memory,
                                                      const CellSet& sellers) {
  constexpr int least_gain = 15;
  const StrengthModel scales(view, build);
  std::optional<std::pair<Point, Command>> best;
  int best_value = 0;
  sellers.for_each([&](Point cell) {
    for (const rules::WareView& ware :
         view.floor().wares_of(view.floor().resident_at(cell)->person)) {
      const Command buy{.verb = Verb::buy, .slot = ware.slot};
      const int gain = ware.item.stack.count > 0 && ware.price <= view.gold() && memory.allows(buy)
                           ? gain_from_ware(view, scales, ware)
                           : 0;
      if (const int value = 1000 * gain / (ware.price + 20);
          gain >= least_gain && value > best_value) {
        best_value = value;
        best = {cell, buy};
      }
    }
  });
  return best;
}

Choice take_bounty(const View& view, core::Stream& whims) {
  core::FixedList<int, 6> posted;
  for (int slot = 0; slot < view.bounties().size(); ++slot) {
    if (view.bounties()[slot].state == rules::BountyState::posted) {
      posted.push_back(slot);
    }
  }
  if (posted.empty() || view.bounties().size() - posted.size() >= rules::most_bounties_taken) {
    return std::nullopt;
  }
  return Command{.verb = Verb::accept, .slot = posted[whims.below(posted.size())]};
}

Choice make_offering(const View& view, Point altar) {
  Choice best;
  int best_strength = 0;
  for (int slot = 0; slot < rules::pack_size && view.demon().strength == 0; ++slot) {
    const bool can_spare = view.holds(slot) && !view.pack(slot).stack.worn &&
                           !amount_of(about(view.pack(slot).stack.kind).use, Deed::heal);
    if (const int strength = can_spare ? view.strength_of_offering(slot).value_or(0) : 0;
        strength > best_strength) {
      best_strength = strength;
      best = Command{.verb = Verb::offer, .target = altar, .slot = slot};
    }
  }
  return best;
}

/// What it does on first coming beside a trader or an altar.
Choice call_at(const View& view, Point cell, core::Stream& whims) {
  const rules::Resident* resident = view.floor().resident_at(cell);
  if (resident == nullptr) {
    return whims.percent(40) ? make_offering(view, cell) : std::nullopt;
  }
  if (resident->times_met == 0) {
    return Command{.verb = Verb::step, .target = cell};
  }
  return about(resident->person).trade == content::Trade::guild ? take_bounty(view, whims)
                                                                : std::nullopt;
}

}  // namespace

Choice run_errands(const View& view, const Build& build, Memory& memory, core::Stream& whims) {
  const rules::Map& map = view.floor().map();
  const Point here = view.self().at;
  CellSet traders;
  CellSet altars;
  (view.known() - map.passable() - map.opaque() - map.gaps()).for_each([&](Point cell) {
    const rules::Resident* resident = view.floor().resident_at(cell);
    traders.set(cell, resident != nullptr && about(resident->person).trade != content::Trade::none);
    altars.set(cell, map[cell] == Terrain::altar);
  });
  for (const Point direction : core::directions) {
    const Point cell = here + direction;
    if ((traders.contains(cell) || altars.contains(cell)) && !memory.called_at.contains(cell)) {
      if (const Choice call = call_at(view, cell, whims); call && memory.allows(*call)) {
        return call;
      }
      memory.called_at.insert(cell);
    }
  }
  if (const Choice step = step_towards(view, ((traders | altars) - memory.called_at).grown())) {
    return step;
  }
  const auto bargain = best_bargain(view, build, memory, traders & memory.called_at);
  if (!bargain) {
    return std::nullopt;
  }
  return steps_between(here, bargain->first) == 1
             ? bargain->second
             : step_towards(view, CellSet::of(bargain->first).grown());
}

}  // namespace gloam::tools
