#include "game/rules/actions/actions.hpp"

#include <algorithm>
#include <utility>

#include "game/rules/actions/fighting.hpp"
#include "game/rules/actions/gear.hpp"
#include "game/rules/actions/moving.hpp"
#include "game/rules/actions/pack.hpp"
#include "game/rules/actions/stairs.hpp"
#include "game/rules/actions/trade.hpp"
#include "game/rules/actions/tricks.hpp"
#include "game/rules/actions/using.hpp"
#include "game/rules/character/lantern.hpp"
#include "game/rules/character/parley.hpp"
#include "game/rules/character/possession.hpp"
#include "game/rules/character/skills.hpp"
#include "game/rules/magic/casting.hpp"
#include "game/rules/party/members.hpp"

namespace gloam::rules {
namespace {

Result give_order(World& world, int order) {
  if (order < 0 || order > content::index(Order::hold)) {
    return refused(Refusal::unable);
  }
  if (std::ranges::none_of(world.floor().actors, [](const Actor& one) {
        return one.level > 0 && one.is_alive() && one.side == Side::player;
      })) {
    return refused(Refusal::no_allies);
  }
  world.hero().order = static_cast<Order>(order);
  world.report({.kind = EventKind::ordered, .detail = byte(order)});
  return spent(0);
}

Result perform_for_player(World& world, const Command& command) {
  switch (command.verb) {
    case Verb::cast:
      return cast_as_player(world, command.slot, command.target);
    case Verb::veil:
      return toggle_veil(world);
    case Verb::douse:
      return throw_water(world, command.target);
    case Verb::take:
      return take_item(world, command.slot);
    case Verb::drop:
      return drop_item(world, command.slot);
    case Verb::use:
      return use_item(world, command.slot, command.target);
    case Verb::leave:
      return take_exit(world);
    case Verb::learn:
      return learn_skill(world, command.slot);
    case Verb::buy:
      return buy(world, command.slot);
    case Verb::accept:
      return accept_bounty(world, command.slot);
    case Verb::offer:
      return make_offering(world, command.slot, command.target);
    case Verb::parley:
      return parley(world);
    case Verb::give:
      return give(world, command.slot, command.target);
    case Verb::order:
      return give_order(world, command.slot);
    default:
      return refused(Refusal::unable);
  }
}

Result dispatch(World& world, Handle handle, const Command& command) {
  switch (command.verb) {
    case Verb::wait:
      return spent(ticks_per_turn);
    case Verb::step:
      return step(world, handle, command.target);
    case Verb::strike:
    case Verb::shoot:
      return fight(world, handle, command);
    case Verb::shut:
      return shut(world, handle, command.target);
    case Verb::dig:
      return dig(world, handle, command.target);
    default:
      break;
  }
  if (world.is_member(handle)) {
    return perform_for_player(world, command);
  }
  if (command.verb == Verb::strike_twice || command.verb == Verb::charge ||
      command.verb == Verb::drag) {
    return fight(world, handle, command);
  }
  return command.verb < Verb::veil ? perform_tactic_move(world, handle, command)
                                   : refused(Refusal::unable);
}

}  // namespace

Result perform(World& world, Handle handle, const Command& command) {
  const bool had_moved = std::exchange(world.actor(handle).has_moved, false);
  const Result result = dispatch(world, handle, command);
  if (result.ticks == 0) {
    world.actor(handle).has_moved = had_moved;
  } else if (world.is_member(handle)) {
    world.hero().has_waited = command.verb == Verb::wait;
    world.character().displaced_by = {};
  }
  return result;
}

}  // namespace gloam::rules
