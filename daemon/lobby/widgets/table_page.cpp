#include "daemon/lobby/widgets/table_page.hpp"

#include <algorithm>

#include "daemon/lobby/frame/style.hpp"

namespace gloam::daemon {

int TablePage::selected() const { return std::max(0, std::min(selected_, row_count() - 1)); }

void TablePage::on_key(protocol::Key key) {
  if (style::means_back(key)) {
    session().go_back();
  } else if (const auto row = style::scrolled(key, selected(), row_count() - 1,
                                              style::table_rows(session().size()))) {
    selected_ = *row;
  } else if (row_count() > 0) {
    on_row_key(key, selected());
  }
}

void TablePage::on_click(protocol::Position place) {
  if (const auto row = style::table_row_at(place, session().size(), selected());
      row && *row < row_count()) {
    on_row_key(protocol::Key::enter, selected_ = *row);
  }
}

}  // namespace gloam::daemon
