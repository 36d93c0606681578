#include "sql/connection/rows.hpp"

#include <libpq-fe.h>

#include <stdexcept>

#include "game/protocol/wire/fields.hpp"

namespace gloam::sql {

std::string Row::text(const char* column) const { return value(column); }

std::int64_t Row::number(const char* column) const {
  return protocol::parse_integer(value(column)).value_or(0);
}

bool Row::flag(const char* column) const { return *value(column) == 't'; }

std::string Row::bytes(const char* column) const {
  std::size_t size = 0;
  const std::unique_ptr<unsigned char, decltype(&PQfreemem)> bytes(
      PQunescapeBytea(reinterpret_cast<const unsigned char*>(value(column)), &size), PQfreemem);
  if (!bytes) {
    throw std::bad_alloc();
  }
  return {reinterpret_cast<const char*>(bytes.get()), size};
}

const char* Row::value(const char* column) const {
  const int number = PQfnumber(result_.get(), column);
  if (number < 0) {
    throw std::logic_error(std::string("no column is named ") + column);
  }
  return PQgetvalue(result_.get(), index_, number);
}

std::vector<std::int64_t> numbers_in(const Rows& rows, const char* column) {
  std::vector<std::int64_t> numbers;
  numbers.reserve(rows.size());
  for (const Row& row : rows) {
    numbers.push_back(row.number(column));
  }
  return numbers;
}

}  // namespace gloam::sql
