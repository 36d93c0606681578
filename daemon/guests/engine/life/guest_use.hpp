#pragma once

#include <set>

#include "daemon/guests/engine/life/life.hpp"
#include "daemon/guests/engine/life/seekable_log.hpp"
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
  void note_frame();
  void apply(const protocol::Event& event);
  /// Returns false if a seek has not arrived yet.
  bool advance(const protocol::Request& request, const protocol::Fields& fields);
  void adjust(const protocol::Fields& display);
  void draw(protocol::Reply& reply, std::optional<std::int64_t> frame);
  std::string encoded_save(std::string_view how);
  std::string piece_of_folder(const protocol::Fields& wanted);
  void take_state(std::string_view piece);

  const daemon::PinnedProgram& program_;
  protocol::Setup setup_;
  std::string use_;
  /// A game cannot be drawn again for another size, so a viewer gets all that its player saw.
  bool is_own_size_;
  Processor processor_;
  std::optional<Life> life_;

  /// Only a viewer that may seek has this.
  std::optional<SeekableLog> log_;
  bool wants_frames_ = false;
  /// The screens at which the game paused while it answered the last key.
  std::vector<protocol::Screen> frames_;
  /// Only one pause in so many is kept.
  std::size_t pauses_per_frame_ = 1;
  std::size_t pause_count_ = 0;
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
