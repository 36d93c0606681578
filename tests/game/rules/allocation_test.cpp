#include <cstdlib>
#include <new>

#include "tests/game/rules/scenario.hpp"

namespace {

long& allocations() {
  thread_local long count = 0;
  return count;
}

}  // namespace

// The whole test program allocates through these, so that a test can count.
void* operator new(std::size_t size, const std::nothrow_t& /*unused*/) noexcept {
  ++allocations();
  return std::malloc(size == 0 ? 1 : size);
}

void* operator new(std::size_t size) {
  void* block = operator new(size, std::nothrow);
  if (block == nullptr) {
    throw std::bad_alloc();
  }
  return block;
}

void operator delete(void* block) noexcept { std::free(block); }
void operator delete(void* block, std::size_t /*size*/) noexcept { std::free(block); }

namespace gloam::rules {
namespace {

TEST_CASE("an ordinary turn allocates nothing") {
  const long at_start = allocations();
  Ambush scene({"############",  //
                "#.@$,,,.rk.#",  //
                "#.~..g.+.hM#"},
               {{'M', Monster::rat_catcher}});
  scene.teach(Skill::firebolt);
  scene.grant(Attribute::health, 1000);
  weaken(scene.player(), 100);
  REQUIRE(allocations() > at_start);
  const long before = allocations();
  for (int round = 0; round < 30; ++round) {
    scene.step(east);
    scene.play({Verb::cast, scene.player().at + east});
    scene.wait();
  }
  const long made = allocations() - before;
  CHECK(made == 0);
  CHECK(scene.count(EventKind::slew) > 0);
}

}  // namespace
}  // namespace gloam::rules
