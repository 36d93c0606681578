#pragma once

#include "ops/bench/fixtures/bench_fixture.hpp"

namespace gloam::ops {

/// Starts a game of NetHack under a new account, and returns on the first level.
SshPlayer begin_nethack(BenchFixture& fixture);

}  // namespace gloam::ops
