#include "game/rules/actions/trade.hpp"

#include <algorithm>

#include "game/content/story/person.hpp"
#include "game/rules/actions/pack.hpp"
#include "game/rules/character/languages.hpp"
#include "game/rules/combat/harm.hpp"
#include "game/rules/combat/statuses.hpp"
#include "game/rules/magic/work.hpp"

namespace gloam::rules {
namespace {

template <typename Matches>
bool is_beside(const World& world, Matches matches) {
  return std::ranges::any_of(world.floor().residents, [&](const Resident& resident) {
    return steps_between(resident.at, world.player().at) == 1 && matches(about(resident.person));
  });
}

content::Working working_for(Service service) {
  return {.effects = {{.deed = service == Service::uncursing ? content::Deed::uncurse
                                                             : content::Deed::identify}}};
}

Refusal why_not_buy(const World& world, const Ware& ware) {
  const Actor& player = world.player();
  if (!is_beside(world,
                 [&](const content::PersonKind& person) { return person.id == ware.seller; })) {
    return Refusal::no_target;
  }
  if (ware.stack.count == 0) {
    return Refusal::sold_out;
  }
  if (ware.service == Service::healing
          ? player.health == player[Attribute::health]
          : ware.service != Service::item && would_be_wasted(world, working_for(ware.service))) {
    return Refusal::would_be_wasted;
  }
  return price_of(world, ware) > world.hero().gold ? Refusal::too_dear : Refusal::none;
}

}  // namespace

int price_of(const World& world, const Ware& ware) {
  constexpr int greatest_discount = 60;
  const auto language = about(ware.seller).language;
  const int discount =
      world.player()[Attribute::haggling] + (language ? knowledge_of(world, language) / 4 : 0);
  return std::max(ware.price * (100 - std::min(discount, greatest_discount)) / 100, 1);
}

Result buy(World& world, int slot) {
  if (slot < 0 || slot >= world.floor().wares.size()) {
    return refused(Refusal::no_such_item);
  }
  Hero& hero = world.hero();
  Ware& ware = world.floor().wares[slot];
  if (const Refusal why = why_not_buy(world, ware); why != Refusal::none) {
    return refused(why);
  }
  const int price = price_of(world, ware);
  Event event{.amount = word(price), .kind = EventKind::bought, .detail = byte(ware.service)};
  if (ware.service == Service::item) {
    Stack one = ware.stack;
    one.count = 1;
    one.appraised = true;
    const bool is_oil = one.kind == content::Item::oil;
    hero.oil += is_oil ? oil_in_a_flask : 0;
    const auto place = is_oil ? std::optional(0) : stow(hero, one);
    if (!place) {
      return refused(Refusal::pack_full);
    }
    identify(hero, one);
    hero.items_seen[content::index(one.kind)] = true;
    event.item = world.face(one);
    event.extra = byte(*place);
  }
  --ware.stack.count;
  hero.gold -= price;
  hero.deeds.gold_spent += price;
  world.report(event);
  record_new_artefact(world, event.item.stack);
  if (ware.service == Service::healing) {
    heal(world.player(), world.player()[Attribute::health]);
    end_harmful_statuses(world, world.seat());
  } else if (ware.service != Service::item) {
    work(world, working_for(ware.service), {.caster = world.seat(), .target = world.player().at});
  }
  return spent(0);
}

Result accept_bounty(World& world, int slot) {
  auto& board = world.hero().bounties;
  if (slot < 0 || slot >= board.size() || board[slot].state != BountyState::posted ||
      !is_beside(world, [](const content::PersonKind& person) {
        return person.trade == content::Trade::guild;
      })) {
    return refused(Refusal::unable);
  }
  const auto is_ours = [](const Bounty& bounty) {
    return bounty.state == BountyState::taken || bounty.state == BountyState::paid;
  };
  if (std::ranges::count_if(board, is_ours) >= most_bounties_taken) {
    return refused(Refusal::too_many_bounties);
  }
  board[slot].state = BountyState::taken;
  world.report({.kind = EventKind::took_bounty, .detail = byte(slot)});
  return spent(0);
}

}  // namespace gloam::rules
