#include "cbor/head.h"

#include <cbor.h>

/* RFC 8949 §3: the initial byte holds the major type, and five bits of further information. */
enum { MAJOR_SHIFT = 5, INFO_MASK = 0x1f, FIRST_RESERVED_INFO = 28, INDEFINITE_INFO = 31 };

#define ON_ARGUMENT(function, c_type, head_type)                                                   \
    static void function(void *head, c_type argument)                                              \
    {                                                                                              \
        *(abp_head *)head = (abp_head){.type = (head_type), .argument = argument};                 \
    }

ON_ARGUMENT(on_unsigned_8, uint8_t, ABP_HEAD_UNSIGNED)
ON_ARGUMENT(on_unsigned_16, uint16_t, ABP_HEAD_UNSIGNED)
ON_ARGUMENT(on_unsigned_32, uint32_t, ABP_HEAD_UNSIGNED)
ON_ARGUMENT(on_unsigned_64, uint64_t, ABP_HEAD_UNSIGNED)
ON_ARGUMENT(on_negative_8, uint8_t, ABP_HEAD_NEGATIVE)
ON_ARGUMENT(on_negative_16, uint16_t, ABP_HEAD_NEGATIVE)
ON_ARGUMENT(on_negative_32, uint32_t, ABP_HEAD_NEGATIVE)
ON_ARGUMENT(on_negative_64, uint64_t, ABP_HEAD_NEGATIVE)
ON_ARGUMENT(on_boolean, bool, ABP_HEAD_BOOLEAN)

static void on_double(void *head, double number)
{
    *(abp_head *)head = (abp_head){.type = ABP_HEAD_FLOAT, .number = number};
}

static void on_float(void *head, float number)
{
    on_double(head, number);
}

static void on_null(void *head)
{
    *(abp_head *)head = (abp_head){.type = ABP_HEAD_NULL};
}

/* Only integers, floats and simple values reach the decoder. */
static const struct cbor_callbacks callbacks = {
    .uint8 = on_unsigned_8,
    .uint16 = on_unsigned_16,
    .uint32 = on_unsigned_32,
    .uint64 = on_unsigned_64,
    .negint8 = on_negative_8,
    .negint16 = on_negative_16,
    .negint32 = on_negative_32,
    .negint64 = on_negative_64,
    .float2 = on_float,
    .float4 = on_float,
    .float8 = on_double,
    .boolean = on_boolean,
    .null = on_null,
    .undefined = cbor_null_undefined_callback,
};

static abp_head decode(const char *bytes, size_t size)
{
    abp_head head = {.type = ABP_HEAD_FOREIGN};
    struct cbor_decoder_result result =
        cbor_stream_decode((cbor_data)bytes, size, &callbacks, &head);
    if (result.status == CBOR_DECODER_NEDATA)
        return (abp_head){.type = ABP_HEAD_TRUNCATED};
    head.size = result.read;
    return head;
}

abp_head abp_head_read_as_unsigned(abp_span bytes)
{
    char copy[1 + sizeof(uint64_t)];
    size_t size = bytes.size < sizeof copy ? bytes.size : sizeof copy;
    memcpy(copy, bytes.data, size);
    copy[0] &= INFO_MASK;
    return decode(copy, size);
}

/* libcbor's callbacks for lengths differ between its releases, and some lose the high 32 bits. */
static abp_head read_length(abp_span bytes, cbor_type major)
{
    abp_head head = abp_head_read_as_unsigned(bytes);
    if (head.type != ABP_HEAD_UNSIGNED)
        return head;
    if (major != CBOR_TYPE_STRING) {
        head.type = major == CBOR_TYPE_MAP ? ABP_HEAD_MAP : ABP_HEAD_ARRAY;
        return head;
    }
    if (head.argument > bytes.size - head.size)
        return (abp_head){.type = ABP_HEAD_TRUNCATED};
    abp_span text = {bytes.data + head.size, (size_t)head.argument};
    return (abp_head){.type = ABP_HEAD_TEXT, .size = head.size + text.size, .text = text};
}

abp_head abp_head_read(abp_span bytes)
{
    if (bytes.size == 0)
        return (abp_head){.type = ABP_HEAD_TRUNCATED};
    cbor_type major = (unsigned char)bytes.data[0] >> MAJOR_SHIFT;
    unsigned info = (unsigned char)bytes.data[0] & INFO_MASK;
    bool has_length =
        major == CBOR_TYPE_STRING || major == CBOR_TYPE_ARRAY || major == CBOR_TYPE_MAP;
    if (major == CBOR_TYPE_BYTESTRING || major == CBOR_TYPE_TAG)
        return (abp_head){.type = ABP_HEAD_FOREIGN};
    if (info >= FIRST_RESERVED_INFO)
        return (abp_head){.type = has_length && info == INDEFINITE_INFO ? ABP_HEAD_INDEFINITE
                                                                        : ABP_HEAD_MALFORMED};
    return has_length ? read_length(bytes, major) : decode(bytes.data, bytes.size);
}
