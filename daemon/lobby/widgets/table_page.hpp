#pragma once

#include "daemon/lobby/frame/page.hpp"

namespace gloam::daemon {

/// A list of rows that scrolls, of which one is selected.
class TablePage : public Page {
 public:
  using Page::Page;

  void on_key(protocol::Key key) override;
  void on_click(protocol::Position place) override;

 protected:
  virtual int row_count() const = 0;
  /// Gets the keys that neither scroll nor go back, if there is a row.
  virtual void on_row_key(protocol::Key key, int row) = 0;

  int selected() const;
  void select(int row) { selected_ = row; }

 private:
  int selected_ = 0;
};

}  // namespace gloam::daemon
