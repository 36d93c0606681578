#pragma once

#include <set>

#include "daemon/guests/engine/life/life.hpp"
#include "daemon/terminal/painter.hpp"
#include "game/protocol/serving/serve.hpp"

namespace gloam::guest_engine {

/// Answers a host for one guest game, in any of the uses that `guest_hello` lists.
class GuestUse : public protocol::Use {
 public:
  GuestUse(const daemon::PinnedProgram& program, const protocol::Fields& start);
  protocol::Reply answer(const protocol::Request& request) override;

 private:
  void restart();
  void observe(const Call& call, std::int64_t result, bool is_known);
  void apply(std::string_view events);
  void seek(std::uint32_t position);
  void adjust(const protocol::Fields& display);
  void draw(protocol::Reply& reply);
  std::string piece_of_folder(const protocol::Fields& wanted);
  void take_state(std::string_view piece);

  const daemon::PinnedProgram& program_;
  protocol::Setup setup_;
  std::string use_;
  /// A viewer does, so that it can seek, unless it was resumed.
  bool keeps_log_;
  Processor processor_;
  std::optional<Life> life_;

  protocol::Log log_;
  bool has_sent_ending_ = false;
  std::string trace_;
  std::set<long> unknown_calls_;
  /// A folder or a state that is on its way in pieces.
  std::string packed_folder_;
  protocol::Size size_;
  protocol::Palette palette_;
  std::string notice_;
  std::vector<std::string> overlay_;
  protocol::Screen sent_{{0, 0}};
};

protocol::Fields guest_hello(const daemon::PinnedProgram& program);

}  // namespace gloam::guest_engine
