#include "rules/predicate.h"

#include "json/canonical.h"
#include "json/path.h"

enum { MOST_NODES = 256 };

typedef enum operation { AND, OR, NOT, EQ, NE, LT, LTE, GT, GTE, IN, PRESENT, ABSENT } operation;

static const char *const operation_names[] = {
    "and", "or", "not", "eq", "ne", "lt", "lte", "gt", "gte", "in", "present", "absent", NULL,
};

typedef struct checker {
    abp_pass *pass;
    const abp_index *ports;
    size_t nodes;
} checker;

static const char *const *members_of(operation op)
{
    static const char *const logical[] = {"op", "args", NULL};
    static const char *const comparing[] = {"op", "path", "value", NULL};
    static const char *const membership[] = {"op", "path", "values", NULL};
    static const char *const presence[] = {"op", "path", NULL};
    if (op <= NOT)
        return logical;
    if (op == IN)
        return membership;
    return op < IN ? comparing : presence;
}

static int operation_of(const abp_json *predicate)
{
    return abp_span_find(abp_json_text(abp_json_get(predicate, "op")), operation_names);
}

/* ---- Shape ---- */

static bool check_node(checker *c, const abp_json *predicate);

static bool check_members(abp_pass *pass, const abp_json *predicate, const char *const *names)
{
    ABP_JSON_EACH (member, predicate)
        if (abp_span_find(abp_json_name(member), names) < 0)
            return abp_deny_at(pass, ABP_UNKNOWN_MEMBER, member,
                               "the operator has no such operand") ||
                   abp_with_choices(pass, names);
    return !names[predicate->size] ||
           abp_deny_at(pass, ABP_MISSING_REQUIRED_FIELD, predicate, "an operand is missing") ||
           abp_with_choices(pass, names);
}

static bool check_arguments(checker *c, operation op, const abp_json *arguments)
{
    if (arguments->type != ABP_JSON_ARRAY)
        return abp_deny_at(c->pass, ABP_INVALID_TYPE, arguments, "expected an array of predicates");
    if (arguments->size == 0 || (op == NOT && arguments->size > 1))
        return abp_deny_at(c->pass, ABP_INVALID_CARDINALITY, arguments,
                           op == NOT ? "expected exactly 1 item" : "expected at least 1 item");
    ABP_JSON_EACH (argument, arguments)
        if (!check_node(c, argument))
            return false;
    return true;
}

static bool check_path(const checker *c, const abp_json *path)
{
    bool well_formed = path->type == ABP_JSON_ARRAY && path->size > 0;
    ABP_JSON_EACH (step, path)
        well_formed &= step->type == ABP_JSON_STRING;
    if (!well_formed)
        return abp_deny_at(c->pass, ABP_INVALID_TYPE, path,
                           "expected an array of one or more strings");
    return abp_index_find(c->ports, abp_json_text(path + 1)) ||
           abp_deny_at(c->pass, ABP_PREDICATE_PATH_UNRESOLVED, path + 1,
                       "a path must start with the name of an input or output port");
}

static bool deny_operator(abp_pass *pass, const abp_json *predicate)
{
    const abp_json *op = abp_json_get(predicate, "op");
    if (!op)
        return abp_deny_at(pass, ABP_MISSING_REQUIRED_FIELD, predicate, "the predicate has no op");
    if (op->type != ABP_JSON_STRING)
        return abp_deny_at(pass, ABP_INVALID_TYPE, op, "expected a string");
    return abp_deny_at(pass, ABP_PREDICATE_OP_UNKNOWN, op, "there is no such operator") ||
           abp_with_choices(pass, operation_names);
}

static bool check_node(checker *c, const abp_json *predicate)
{
    if (predicate->type != ABP_JSON_OBJECT)
        return abp_deny_at(c->pass, ABP_INVALID_TYPE, predicate, "expected a predicate: an object");
    if (++c->nodes > MOST_NODES)
        return abp_deny_at(c->pass, ABP_PREDICATE_NODES_EXCEEDED, predicate,
                           "the predicate has more than 256 nodes");
    int op = operation_of(predicate);
    if (op < 0)
        return deny_operator(c->pass, predicate);
    if (!check_members(c->pass, predicate, members_of((operation)op)))
        return false;
    if (op <= NOT)
        return check_arguments(c, (operation)op, abp_json_get(predicate, "args"));
    const abp_json *values = abp_json_get(predicate, "values");
    return check_path(c, abp_json_get(predicate, "path")) &&
           (!values || values->type == ABP_JSON_ARRAY ||
            abp_deny_at(c->pass, ABP_INVALID_TYPE, values, "expected an array"));
}

bool abp_predicate_check(abp_pass *pass, const abp_json *predicate, const abp_index *ports)
{
    checker c = {pass, ports, 0};
    return check_node(&c, predicate);
}

/* ---- Evaluation ---- */

static bool evaluate_logic(abp_pass *pass, const abp_json *predicate, const abp_json *ports,
                           bool *holds)
{
    const abp_json *arguments = abp_json_get(predicate, "args");
    size_t true_count = 0;
    ABP_JSON_EACH (argument, arguments) {
        if (!abp_predicate_evaluate(pass, argument, ports, holds))
            return false;
        true_count += *holds;
    }
    int op = operation_of(predicate);
    *holds = op == AND ? true_count == abp_json_count(arguments) : (true_count > 0) == (op == OR);
    return true;
}

static bool evaluate_order(abp_pass *pass, int op, const abp_json *found, const abp_json *operand,
                           bool *holds)
{
    int order;
    if (found->type == ABP_JSON_NUMBER && abp_json_is(operand, ABP_JSON_NUMBER))
        order = (abp_json_number(found) > abp_json_number(operand)) -
                (abp_json_number(found) < abp_json_number(operand));
    else if (found->type == ABP_JSON_STRING && abp_json_is(operand, ABP_JSON_STRING))
        order = abp_span_compare(abp_json_text(found), abp_json_text(operand));
    else
        return abp_deny_at(pass, ABP_PREDICATE_PATH_UNRESOLVED, operand,
                           "only two numbers or two strings have an order");
    *holds = order == 0 ? op == LTE || op == GTE : (order < 0) == (op == LT || op == LTE);
    return true;
}

bool abp_predicate_evaluate(abp_pass *pass, const abp_json *predicate, const abp_json *ports,
                            bool *holds)
{
    int op = operation_of(predicate);
    if (op <= NOT)
        return evaluate_logic(pass, predicate, ports, holds);
    const abp_json *path = abp_json_get(predicate, "path");
    const abp_json *found = ports;
    ABP_JSON_EACH (step, path)
        found = abp_json_step(found, abp_json_text(step));
    if (op == PRESENT || op == ABSENT) {
        *holds = (found != NULL) == (op == PRESENT);
        return true;
    }
    if (!found)
        return abp_deny_at(pass, ABP_PREDICATE_PATH_UNRESOLVED, path, "the path leads to no value");
    const abp_json *operand = abp_json_get(predicate, "value");
    if (op >= LT && op <= GTE)
        return evaluate_order(pass, op, found, operand, holds);
    *holds = op != IN && abp_json_equal(pass->arena, found, operand) == (op == EQ);
    ABP_JSON_EACH (choice, abp_json_get(predicate, "values"))
        *holds |= abp_json_equal(pass->arena, found, choice);
    return true;
}
