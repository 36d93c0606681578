#pragma once

#include "daemon/guests/hosting/guest_catalogue.hpp"
#include "daemon/lobby/frame/page.hpp"
#include "daemon/lobby/widgets/text_editor.hpp"

namespace gloam::daemon {

/// A player's options file for one guest game.
class OptionsEditor : public Page {
 public:
  OptionsEditor(Session& session, const GuestCatalogue& catalogue, const GuestEntry& entry)
      : Page(session), catalogue_(catalogue), entry_(entry) {}

  void on_shown() override;
  void on_key(protocol::Key key) override;
  void draw(protocol::Screen& screen) override;
  bool takes_every_key() const override { return true; }

 private:
  enum class Question { none, leaving, resetting };

  void answer(protocol::Key key);
  void save();
  std::string address() const;

  const GuestCatalogue& catalogue_;
  const GuestEntry& entry_;
  std::optional<TextEditor> editor_;
  Question question_ = Question::none;
};

}  // namespace gloam::daemon
