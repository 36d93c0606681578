#pragma once

#include "game/rules/actions/command.hpp"
#include "game/rules/state/world.hpp"

namespace gloam::rules {

/// Haggling, and knowing the seller's language, lower the price.
int price_of(const World& world, const Ware& ware);

Result buy(World& world, int slot);
Result accept_bounty(World& world, int slot);

}  // namespace gloam::rules
