#include <catch2/catch.hpp>

#include "game/content/creatures/monster.hpp"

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

}  // namespace
}  // namespace gloam::content
