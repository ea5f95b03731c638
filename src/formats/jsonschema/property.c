/* The names that ECMAScript allows in \p{...}. It spells them exactly, where PCRE2 is lenient. */
#include "formats/jsonschema/pattern.h"

/* Each entry is PCRE2's name, then the others for it, joined by "=". */
static const char categories[] =
    "L=Letter L&=LC=Cased_Letter Lu=Uppercase_Letter Ll=Lowercase_Letter Lt=Titlecase_Letter "
    "Lm=Modifier_Letter Lo=Other_Letter M=Mark=Combining_Mark Mn=Nonspacing_Mark Mc=Spacing_Mark "
    "Me=Enclosing_Mark N=Number Nd=Decimal_Number=digit Nl=Letter_Number No=Other_Number "
    "P=Punctuation=punct Pc=Connector_Punctuation Pd=Dash_Punctuation Ps=Open_Punctuation "
    "Pe=Close_Punctuation Pi=Initial_Punctuation Pf=Final_Punctuation Po=Other_Punctuation "
    "S=Symbol Sm=Math_Symbol Sc=Currency_Symbol Sk=Modifier_Symbol So=Other_Symbol Z=Separator "
    "Zs=Space_Separator Zl=Line_Separator Zp=Paragraph_Separator C=Other Cc=Control=cntrl "
    "Cf=Format Cs=Surrogate Co=Private_Use Cn=Unassigned";

static const char binary_properties[] =
    "Any ASCII ^Cn=Assigned AHex=ASCII_Hex_Digit Alpha=Alphabetic Bidi_C=Bidi_Control "
    "Bidi_M=Bidi_Mirrored CI=Case_Ignorable Cased CWCF=Changes_When_Casefolded "
    "CWCM=Changes_When_Casemapped CWL=Changes_When_Lowercased CWT=Changes_When_Titlecased "
    "CWU=Changes_When_Uppercased Dash DI=Default_Ignorable_Code_Point Dep=Deprecated "
    "Dia=Diacritic Emoji EComp=Emoji_Component EMod=Emoji_Modifier EBase=Emoji_Modifier_Base "
    "EPres=Emoji_Presentation ExtPict=Extended_Pictographic Ext=Extender Gr_Base=Grapheme_Base "
    "Gr_Ext=Grapheme_Extend Hex=Hex_Digit IDSB=IDS_Binary_Operator IDST=IDS_Trinary_Operator "
    "IDC=ID_Continue IDS=ID_Start Ideo=Ideographic Join_C=Join_Control "
    "LOE=Logical_Order_Exception Lower=Lowercase Math NChar=Noncharacter_Code_Point "
    "Pat_Syn=Pattern_Syntax Pat_WS=Pattern_White_Space QMark=Quotation_Mark Radical "
    "RI=Regional_Indicator STerm=Sentence_Terminal SD=Soft_Dotted Term=Terminal_Punctuation "
    "UIdeo=Unified_Ideograph Upper=Uppercase VS=Variation_Selector space=White_Space "
    "XIDC=XID_Continue XIDS=XID_Start";

static bool put_entry(abp_buffer *out, const char *table, abp_span name)
{
    for (abp_span entries = abp_span_of(table); entries.data;) {
        abp_span entry = abp_span_split(&entries, ' ');
        for (abp_span names = entry; names.data;) {
            if (abp_span_equal(abp_span_split(&names, '='), name)) {
                abp_buffer_add_span(out, abp_span_split(&entry, '='));
                return true;
            }
        }
    }
    return false;
}

bool js_property_translate(abp_buffer *out, abp_span name)
{
    for (size_t i = 0; i < name.size; i++)
        if (!abp_is_letter(name.data[i]) && name.data[i] != '_' && name.data[i] != '=')
            return false;
    abp_span value = name;
    abp_span key = abp_span_split(&value, '=');
    if (!value.data)
        return put_entry(out, categories, name) || put_entry(out, binary_properties, name);
    if (abp_span_is(key, "gc") || abp_span_is(key, "General_Category"))
        return put_entry(out, categories, value);
    if (!value.size || !abp_is_upper(value.data[0]) ||
        !put_entry(out, "sc=Script scx=Script_Extensions", key))
        return false;
    abp_buffer_add_char(out, ':');
    abp_buffer_add_span(out, value);
    return true;
}
