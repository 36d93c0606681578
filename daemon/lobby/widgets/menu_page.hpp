#pragma once

#include <map>
#include <vector>

#include "daemon/lobby/frame/page.hpp"

namespace gloam::daemon {

/// Choices, each taken by its letter or with the arrows and Enter.
class MenuPage : public Page {
 public:
  struct Choice {
    char key;
    std::string label;
    std::string remark;
    Task act;
    /// A line below the label.
    std::string detail;
  };

  MenuPage(Session& session, std::string title) : Page(session), title_(std::move(title)) {}

  void on_key(protocol::Key key) override;
  void on_click(protocol::Position place) override;
  void draw(protocol::Screen& screen) override;

 protected:
  virtual std::vector<Choice> choices() = 0;
  /// Rows of text above the choices.
  virtual std::vector<std::string> preamble() const { return {}; }

  /// Returns whether the key was for the menu.
  bool choose(protocol::Key key);
  void select_first() { selected_ = 0; }
  void draw_choices(protocol::Screen& screen, int row, int remark_column);

  /// Runs `work` on a worker, shows the message that it returns, and reloads the page.
  void perform(const std::function<std::string(sql::Connection&)>& work);

 private:
  std::string title_;
  int selected_ = 0;
  /// The index of the choice that was last drawn on each row.
  std::map<int, int> choices_by_row_;
};

}  // namespace gloam::daemon
