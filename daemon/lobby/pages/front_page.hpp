#pragma once

#include <functional>
#include <vector>

#include "daemon/lobby/page.hpp"

namespace gloam::daemon {

/// The main menu, for a guest or an account, and the best scores.
class FrontPage : public Page {
 public:
  using Page::Page;

  void on_shown() override;
  void on_key(protocol::Key key) override;
  void draw(protocol::Screen& screen) const override;

 private:
  struct Choice {
    char key;
    std::string label;
    std::string remark;
    Task act;
  };

  std::vector<Choice> choices() const;
  void add_games(std::vector<Choice>& menu) const;

  sql::GameList unfinished_;
  sql::GameList best_;
  int selected_ = 0;
};

}  // namespace gloam::daemon
