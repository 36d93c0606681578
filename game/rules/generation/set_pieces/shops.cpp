#include "game/rules/generation/set_pieces/shops.hpp"

#include <algorithm>
#include <limits>
#include <string>

#include "game/content/story/person.hpp"
#include "game/rules/generation/make_floor.hpp"
#include "game/rules/generation/set_pieces/set_pieces.hpp"

namespace gloam::rules {
namespace {

/// Five shops and a healer must fit among a floor's wares.
constexpr int wares_per_shop = 8;
constexpr int flasks_on_sale = 2;

std::uint16_t as_price(int gold) {
  return static_cast<std::uint16_t>(
      std::clamp<int>(gold, 1, std::numeric_limits<std::uint16_t>::max()));
}

void put_on_sale(Floor& floor, content::Person seller, Stack stack) {
  // Wares are always appraised and never cursed.
  stack.appraised = true;
  stack.curse = content::Curse::none;
  for (Ware& ware : floor.wares) {
    Stack same = ware.stack;
    same.count = stack.count;
    if (ware.seller == seller && ware.service == Service::item && same == stack) {
      ware.stack.count += stack.count;
      return;
    }
  }
  if (!floor.wares.full()) {
    floor.wares.push_back({stack, as_price(worth_of(stack)), seller});
  }
}

void offer_services(Floor& floor, content::Person healer, int level) {
  const auto offer = [&](Service service, std::uint16_t times, int price) {
    if (!floor.wares.full()) {
      floor.wares.push_back({{.count = times}, as_price(price), healer, service});
    }
  };
  offer(Service::healing, 3, 15 + 5 * level);
  offer(Service::uncursing, 2, 30 + 6 * level);
  offer(Service::identifying, 3, 12 + 3 * level);
}

/// A seller who speaks a language sells its primer.
void offer_primer(Floor& floor, const content::PersonKind& seller) {
  for (const content::Item item : content::all<content::Item>) {
    if (about(item).category == content::Category::primer &&
        about(item).language == seller.language) {
      put_on_sale(floor, seller.id, content::plain_item(item));
      return;
    }
  }
}

}  // namespace

void stock_seller(Floor& floor, content::Person seller, int level, core::Stream& rolls) {
  const content::PersonKind& kind = about(seller);
  const int first = floor.wares.size();
  if (kind.trade == content::Trade::healer) {
    offer_services(floor, seller, level);
  }
  // Staples are plain, so that a poor player can always buy something.
  for (const content::Item staple : kind.staples) {
    put_on_sale(floor, seller, content::plain_item(staple));
  }
  if (kind.trade != content::Trade::shop) {
    return;
  }
  offer_primer(floor, kind);
  if (kind.sells_oil()) {
    put_on_sale(floor, seller, {.kind = content::Item::oil, .count = flasks_on_sale});
    // This is something to save for.
    const Stack prize = content::make_rule_changer(rolls, level + 3);
    if (!floor.wares.full()) {
      floor.wares.push_back({prize, as_price(150 + 25 * level + worth_of(prize)), seller});
    }
  }
  for (int place = floor.wares.size() - first; place < wares_per_shop; ++place) {
    const content::Category category = kind.sells[place % kind.sells.size()];
    put_on_sale(floor, seller, content::make_item(rolls, level, category));
  }
}

void add_pedlar(Floor& floor, Point at, int level, core::Stream& rolls) {
  if (floor.residents.full()) {
    return;
  }
  const content::Person pedlar = content::pedlar_speaking(about(floor.id.place).language);
  floor.map.set(at, Terrain::resident);
  floor.residents.push_back({at, pedlar});
  stock_seller(floor, pedlar, level, rolls);
}

void stock_arena(Floor& floor, const core::Secret& world_key, int round) {
  core::Stream rolls{world_key, "arena wares " + std::to_string(round)};
  floor.wares.clear();
  for (const Resident& resident : floor.residents) {
    stock_seller(floor, resident.person, round + 2, rolls);
  }
}

}  // namespace gloam::rules
