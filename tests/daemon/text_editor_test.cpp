#include "daemon/lobby/widgets/text_editor.hpp"

#include <catch2/catch.hpp>

#include "daemon/base/system/refusal.hpp"

namespace gloam::daemon {
namespace {

using protocol::control;
using protocol::Key;

std::string edited(std::string_view text, std::initializer_list<Key> keys) {
  TextEditor editor(text, 1024);
  for (const Key key : keys) {
    editor.on_key(key, 10);
  }
  return editor.text();
}

}  // namespace

TEST_CASE("the editor splits and joins lines, and takes a character of several bytes as one") {
  CHECK(edited("ab\ncd", {Key::right, Key::enter}) == "a\nb\ncd\n");
  CHECK(edited("ab\ncd\n", {Key::down, Key::backspace}) == "abcd\n");
  CHECK(edited("ab\ncd\n", {Key::end, Key::erase}) == "abcd\n");
  CHECK(edited("a\u2248b\n", {Key::end, Key::left, Key::backspace}) == "ab\n");
  CHECK(edited("abc\n\u2248\n", {Key::right, Key::down, protocol::key_of('x')}) ==
        "abc\nx\u2248\n");
  CHECK(edited("caf\xe9\r\n", {Key::backspace, Key::page_down, Key::erase}) == "caf\xe9\n");
  CHECK(edited("", {Key::erase, Key::up, control('k'), control('u')}).empty());
}

TEST_CASE("lines that are cut together are pasted together") {
  CHECK(edited("1\n2\n3\n", {control('k'), control('k'), Key::down, control('u')}) == "3\n1\n2\n");
}

TEST_CASE("the editor refuses text past its size, and keeps what it has") {
  TextEditor editor(std::string(1022, 'x'), 1024);
  CHECK_THROWS_AS(editor.on_key(protocol::key_of('y'), 10), Refusal);
  CHECK_FALSE(editor.is_changed());
}

TEST_CASE("the editor scrolls to its cursor") {
  TextEditor editor("1\n2\n3\n" + std::string(100, '.') + "end\n", 1024);
  for (const Key key : {Key::down, Key::down, Key::down, Key::end}) {
    editor.on_key(key, 2);
  }
  protocol::Screen screen({22, 2});
  editor.draw(screen, 0, 2);
  CHECK(screen.row_text(1) == " .......end");
  CHECK(screen.cursor == protocol::Position{11, 1});
}

}  // namespace gloam::daemon
