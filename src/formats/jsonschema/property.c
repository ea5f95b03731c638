/* The names that ECMAScript allows in \p{...}. It spells them exactly, where PCRE2 is lenient. */
#include "formats/jsonschema/translate.h"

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
    "UIdeo=Unified_Ideograph Upper=Uppercase VS=Variation_Selector space=WSpace=White_Space "
    "XIDC=XID_Continue XIDS=XID_Start CWKCF=Changes_When_NFKC_Casefolded";

/*
 * Those of Unicode 17. No rule of spelling tells Old_Italic from Olditalic, and asking PCRE2 would
 * make a schema valid with one version of it and invalid with another.
 */
static const char scripts[] =
    "Adlm=Adlam Aghb=Caucasian_Albanian Ahom Arab=Arabic Armi=Imperial_Aramaic Armn=Armenian "
    "Avst=Avestan Bali=Balinese Bamu=Bamum Bass=Bassa_Vah Batk=Batak Beng=Bengali Berf=Beria_Erfe "
    "Bhks=Bhaiksuki Bopo=Bopomofo Brah=Brahmi Brai=Braille Bugi=Buginese Buhd=Buhid Cakm=Chakma "
    "Cans=Canadian_Aboriginal Cari=Carian Cham Cher=Cherokee Chrs=Chorasmian Copt=Coptic=Qaac "
    "Cpmn=Cypro_Minoan Cprt=Cypriot Cyrl=Cyrillic Deva=Devanagari Diak=Dives_Akuru Dogr=Dogra "
    "Dsrt=Deseret Dupl=Duployan Egyp=Egyptian_Hieroglyphs Elba=Elbasan Elym=Elymaic Ethi=Ethiopic "
    "Gara=Garay Geor=Georgian Glag=Glagolitic Gong=Gunjala_Gondi Gonm=Masaram_Gondi Goth=Gothic "
    "Gran=Grantha Grek=Greek Gujr=Gujarati Gukh=Gurung_Khema Guru=Gurmukhi Hang=Hangul Hani=Han "
    "Hano=Hanunoo Hatr=Hatran Hebr=Hebrew Hira=Hiragana Hluw=Anatolian_Hieroglyphs "
    "Hmng=Pahawh_Hmong Hmnp=Nyiakeng_Puachue_Hmong Hung=Old_Hungarian Ital=Old_Italic "
    "Java=Javanese Kali=Kayah_Li Kana=Katakana Kawi Khar=Kharoshthi Khmr=Khmer Khoj=Khojki "
    "Kits=Khitan_Small_Script Knda=Kannada Krai=Kirat_Rai Kthi=Kaithi Lana=Tai_Tham Laoo=Lao "
    "Latn=Latin Lepc=Lepcha Limb=Limbu Lina=Linear_A Linb=Linear_B Lisu Lyci=Lycian Lydi=Lydian "
    "Mahj=Mahajani Maka=Makasar Mand=Mandaic Mani=Manichaean Marc=Marchen Medf=Medefaidrin "
    "Mend=Mende_Kikakui Merc=Meroitic_Cursive Mero=Meroitic_Hieroglyphs Mlym=Malayalam Modi "
    "Mong=Mongolian Mroo=Mro Mtei=Meetei_Mayek Mult=Multani Mymr=Myanmar Nagm=Nag_Mundari "
    "Nand=Nandinagari Narb=Old_North_Arabian Nbat=Nabataean Newa Nkoo=Nko Nshu=Nushu Ogam=Ogham "
    "Olck=Ol_Chiki Onao=Ol_Onal Orkh=Old_Turkic Orya=Oriya Osge=Osage Osma=Osmanya "
    "Ougr=Old_Uyghur Palm=Palmyrene Pauc=Pau_Cin_Hau Perm=Old_Permic Phag=Phags_Pa "
    "Phli=Inscriptional_Pahlavi Phlp=Psalter_Pahlavi Phnx=Phoenician Plrd=Miao "
    "Prti=Inscriptional_Parthian Rjng=Rejang Rohg=Hanifi_Rohingya Runr=Runic Samr=Samaritan "
    "Sarb=Old_South_Arabian Saur=Saurashtra Sgnw=SignWriting Shaw=Shavian Shrd=Sharada "
    "Sidd=Siddham Sidt=Sidetic Sind=Khudawadi Sinh=Sinhala Sogd=Sogdian Sogo=Old_Sogdian "
    "Sora=Sora_Sompeng Soyo=Soyombo Sund=Sundanese Sunu=Sunuwar Sylo=Syloti_Nagri Syrc=Syriac "
    "Tagb=Tagbanwa Takr=Takri Tale=Tai_Le Talu=New_Tai_Lue Taml=Tamil Tang=Tangut Tavt=Tai_Viet "
    "Tayo=Tai_Yo Telu=Telugu Tfng=Tifinagh Tglg=Tagalog Thaa=Thaana Thai Tibt=Tibetan "
    "Tirh=Tirhuta Tnsa=Tangsa Todr=Todhri Tols=Tolong_Siki Toto Tutg=Tulu_Tigalari Ugar=Ugaritic "
    "Vaii=Vai Vith=Vithkuqi Wara=Warang_Citi Wcho=Wancho Xpeo=Old_Persian Xsux=Cuneiform "
    "Yezi=Yezidi Yiii=Yi Zanb=Zanabazar_Square Zinh=Inherited=Qaai Zyyy=Common Zzzz=Unknown";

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

static js_property put_script(abp_buffer *out, abp_span name)
{
    abp_buffer_add_char(out, ':');
    if (put_entry(out, scripts, name))
        return JS_PROPERTY;
    abp_buffer_add_span(out, name);
    return name.size && abp_is_upper(name.data[0]) ? JS_MISSPELT_SCRIPT : JS_NO_PROPERTY;
}

static js_property put_property(abp_buffer *out, abp_span name)
{
    for (size_t i = 0; i < name.size; i++)
        if (!abp_is_letter(name.data[i]) && name.data[i] != '_' && name.data[i] != '=')
            return JS_NO_PROPERTY;
    abp_span value = name;
    abp_span key = abp_span_split(&value, '=');
    if (value.data && put_entry(out, "sc=Script scx=Script_Extensions", key))
        return put_script(out, value);
    bool known = value.data
                     ? (abp_span_is(key, "gc") || abp_span_is(key, "General_Category")) &&
                           put_entry(out, categories, value)
                     : put_entry(out, categories, name) || put_entry(out, binary_properties, name);
    return known ? JS_PROPERTY : JS_NO_PROPERTY;
}

js_property js_property_translate(abp_buffer *out, abp_span name)
{
    static const char *const inexact[] = {"Bidi_M", "scx:Zinh", "scx:Zyyy", NULL};
    size_t start = out->size;
    js_property found = put_property(out, name);
    abp_span written = abp_span_after(abp_buffer_span(out), start);
    bool is_inexact = found == JS_PROPERTY && abp_span_find(written, inexact) >= 0;
    return is_inexact ? JS_INEXACT_PROPERTY : found;
}
