#pragma once

#include "game/engine/run/luck_test.hpp"
#include "game/engine/uses/use.hpp"

namespace gloam::engine {

/// Follows a log and reports the risks that its player survived.
class TestingLuck : public Use {
 public:
  explicit TestingLuck(const protocol::Setup& setup) : test_(setup) {}

  protocol::Reply answer(const protocol::Request& request) override;

 private:
  LuckTest test_;
};

}  // namespace gloam::engine
