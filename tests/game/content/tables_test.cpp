#include <catch2/catch.hpp>

#include "game/content/creatures/monster.hpp"
#include "game/content/items/item.hpp"

namespace gloam::content {
namespace {

TEST_CASE("every kind of monster scales with its level") {
  const auto kind = static_cast<Monster>(GENERATE(range(0, count_of<Monster>)));
  CAPTURE(about(kind).name);
  for (const Attribute attribute : {Attribute::attack, Attribute::damage, Attribute::health}) {
    CHECK(attributes_at(kind, 1)[attribute] > 0);
    CHECK(attributes_at(kind, 5)[attribute] > attributes_at(kind, 1)[attribute]);
  }
}

TEST_CASE("quality adds to what gear grants") {
  CHECK(attributes_of(Item::sword, 0)[Attribute::damage] == 3);
  CHECK(attributes_of(Item::sword, 2)[Attribute::damage] == 5);
  CHECK(attributes_of(Item::mail, 1)[Attribute::stamina] == 22);
  CHECK(attributes_of(Item::mail, 1)[Attribute::noise] == 1);
}

}  // namespace
}  // namespace gloam::content
