#include "artifact/sealed.h"
#include "support/table.h"

/* Computed with Python's hashlib, over the separator, a zero octet and "{}". */
Test(digest, differs_in_each_domain)
{
    static const char *const digests[] = {
        [ABP_NO_DOMAIN] = "sha-256:RBNvo1WzZ4oRRq0W9-hknpT7T8If536DEMBg9hyq_4o",
        [ABP_DOMAIN_BLUEPRINT] = "sha-256:-XTxoUS1VaGD8Md5m69EobjH25b9EbI2ksAtGtR5N5Y",
        [ABP_DOMAIN_DEPLOYMENT] = "sha-256:B4K30XzVf4xHA1-ySabx6y7eB91JQLqYouuTT8Q359E",
        [ABP_DOMAIN_ENVELOPE] = "sha-256:fq-8X5UAmCnuOqzrnsfJBxBmMDt856iNcH_o4WiKZMs",
        [ABP_DOMAIN_SIGNATURE] = "sha-256:wqvEc4V21z2g8cGh3WtmNTbt-e57P9yfzxxgafIB5fQ",
        [ABP_DOMAIN_EXTENSION_SCHEMA] = "sha-256:6qTpkfcbxf5QPyo-fYuVXa2KCInn-c3Av006-I9C-Mg",
        [ABP_DOMAIN_EXTENSION_REGISTRY] = "sha-256:on20_7xx9y5Wdn7iEWjsDdC67VZzI3RHa76DB9Io6WI",
        [ABP_DOMAIN_CONFORMANCE_REPORT] = "sha-256:yA8k0IVD_502NSWkHkGlwyb21a5ElPoS_sXSy63GSCQ",
        [ABP_DOMAIN_CORPUS_INDEX] = "sha-256:L5Gyo_eJxt7jTbTMU0YENRqT7Pa6xuou4fmEDzP5uBc",
    };
    for (size_t i = 0; i < ABP_COUNT(digests); i++) {
        abp_digest digest = abp_digest_of((abp_domain)i, abp_span_of("{}"));
        cr_expect_str_eq(digest.text, digests[i]);
    }
}

static const char *fault(const char *text)
{
    abp_code code = abp_digest_fault(abp_span_of(text));
    return code == ABP_NO_CODE ? "ok" : abp_code_name(code);
}

Test(digest, has_one_spelling)
{
    const char *body = test_repeat("A", 42);
    const test_row rows[] = {
        {test_format("sha-256:%sA", body), "ok"},
        {test_format("sha-256:%sB", body), "digest_encoding_invalid"},
        {test_format("sha-256:%sA=", body), "digest_encoding_invalid"},
        {test_format("sha-256:%sAA", body), "digest_encoding_invalid"},
        {test_format("sha-256:+%s", body), "digest_encoding_invalid"},
        {test_format("sha-256:%s", body), "digest_encoding_invalid"},
        {test_format("SHA-256:%sA", body), "digest_algorithm_unsupported"},
        {":", "digest_algorithm_unsupported"},
        {"sha-256", "digest_encoding_invalid"},
        {"", "digest_encoding_invalid"},
    };
    test_rows(fault, rows, ABP_COUNT(rows));
}

/* Each subset of these members is tried, which puts evidence first, last, alone and in runs. */
Test(digest, leaves_out_evidence_wherever_it_stands_but_only_at_the_root)
{
    static const struct {
        const char *text;
        bool covered;
    } members[] = {
        {"'a':{'signatures':[]}", true},
        {"'attestations':[1,2]", false},
        {"'b':'\\n'", true},
        {"'content_digest':'\\n,'", false},
        {"'deployment_digest':1", true},
        {"'signatures':{}", false},
        {"'signatures_':[{'content_digest':1}]", true},
    };
    for (unsigned subset = 0; subset < 1U << ABP_COUNT(members); subset++) {
        const char *all = "";
        const char *covered = "";
        for (size_t i = 0; i < ABP_COUNT(members); i++) {
            if (!(subset >> i & 1))
                continue;
            all = test_format("%s%s%s", all, *all ? "," : "", members[i].text);
            if (members[i].covered)
                covered = test_format("%s%s%s", covered, *covered ? "," : "", members[i].text);
        }
        abp_digest got = abp_content_digest(&abp_blueprint, test_json(test_format("{%s}", all)));
        abp_digest want =
            abp_digest_of(ABP_DOMAIN_BLUEPRINT, test_quoted(test_format("{%s}", covered)));
        test_same(got.text, want.text, all);
    }
}

static const char *content(const char *root)
{
    abp_digest digest;
    return test_outcome(abp_check_content(test_pass(), &abp_blueprint, test_json(root), &digest));
}

Test(digest, is_compared_even_before_the_structure_is_known)
{
    const test_row rows[] = {
        {"{'content_digest':'sha-256:-XTxoUS1VaGD8Md5m69EobjH25b9EbI2ksAtGtR5N5Y'}", "ok"},
        {"{'content_digest':'sha-256:B4K30XzVf4xHA1-ySabx6y7eB91JQLqYouuTT8Q359E'}",
         "digest_mismatch"},
        {"{'content_digest':''}", "digest_encoding_invalid"},
        {"{'content_digest':1}", "invalid_type"},
        {"{}", "invalid_type"},
    };
    test_rows(content, rows, ABP_COUNT(rows));
}
