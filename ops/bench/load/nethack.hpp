#pragma once

#include <memory>

#include "ops/bench/fixtures/bench_fixture.hpp"
#include "ops/bench/load/typist.hpp"

namespace gloam::ops {

/// Debian's OpenSSH server on a private port of 127.0.0.1. It accepts only the fixture's key, and
/// gives each login a new game of NetHack under ttyrec, in a folder of its own.
class NethackServer {
 public:
  /// Throws, naming the packages, if a program is missing.
  explicit NethackServer(const BenchFixture& fixture);

  pid_t id() const { return sshd_->id(); }
  int port() const { return port_; }
  std::string log() const;

 private:
  int port_;
  std::filesystem::path folder_;
  std::optional<Child> sshd_;
};

/// Walks at random, and dismisses every prompt.
std::unique_ptr<Typist> nethack_typist(unsigned seed);

}  // namespace gloam::ops
