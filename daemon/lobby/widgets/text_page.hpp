#pragma once

#include <vector>

#include "daemon/lobby/frame/page.hpp"

namespace gloam::daemon {

/// A pager with search.
class TextPage : public Page {
 public:
  using Loader = std::function<std::vector<std::string>(sql::Connection&)>;

  TextPage(Session& session, std::string title, Loader load = {})
      : Page(session), title_(std::move(title)), load_(std::move(load)) {}

  void on_shown() override;
  void on_key(protocol::Key key) override;
  void draw(protocol::Screen& screen) override;

 protected:
  void set_text(std::string title, const std::vector<std::string>& lines);
  virtual std::string more_keys() const { return ""; }
  virtual void on_other_key(protocol::Key /*key*/) {}

 private:
  int last_top() const;
  void find(int from, int step);

  std::string title_;
  Loader load_;
  std::vector<std::string> lines_;
  int top_ = 0;
  std::string sought_;
  bool is_typing_ = false;
  int found_line_ = -1;
};

}  // namespace gloam::daemon
