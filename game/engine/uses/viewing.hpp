#pragma once

#include <string>

#include "game/engine/run/run.hpp"
#include "game/engine/uses/picture.hpp"
#include "game/engine/uses/use.hpp"

namespace gloam::engine {

/// Holds a log, and shows the game at any point of it as cell differences.
class Viewing : public Use {
 public:
  explicit Viewing(const protocol::Setup& setup) : beginning_{Run(setup)}, place_(beginning_) {}

  protocol::Reply answer(const protocol::Request& request) override;

 private:
  struct Place {
    Run run;
    std::size_t log_offset = 0;
  };

  void seek(std::int64_t events);

  std::string encoded_log_;
  Place beginning_;
  Place place_;
  Picture picture_;
  protocol::Screen sent_;
};

}  // namespace gloam::engine
