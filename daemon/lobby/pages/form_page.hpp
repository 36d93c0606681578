#pragma once

#include <string>
#include <vector>

#include "daemon/lobby/page.hpp"

namespace gloam::daemon {

/// Asks for one line after another.
class FormPage : public Page {
 public:
  struct Field {
    std::string label;
    std::string hint;
    bool is_secret = false;
    std::string text;
  };

  FormPage(Visit& visit, std::string title, std::vector<Field> fields)
      : Page(visit), title_(std::move(title)), fields_(std::move(fields)) {}

  void on_key(protocol::Key key) override;
  void draw(protocol::Screen& screen) const override;

 protected:
  /// Enter was pressed in this field. It should call `ask`, leave the page or throw Refusal.
  virtual void on_entered(std::size_t field) = 0;

  /// Moves to the field, and empties it and those after it.
  void ask(std::size_t field);
  /// Without stray spaces around it, unless it is secret.
  std::string answer(std::size_t field) const;

 private:
  std::string title_;
  std::vector<Field> fields_;
  std::size_t current_ = 0;
};

}  // namespace gloam::daemon
