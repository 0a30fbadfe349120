"""The Universal Dependencies labels that patterns use, and their names in other schemes."""


def _names(text: str) -> tuple[str, ...]:
    return tuple(text.split())


def _renaming(groups: dict[str, str]) -> dict[str, str]:
    return {old: new for new, olds in groups.items() for old in olds.split()}


PARTS_OF_SPEECH = _names(
    "adj adp adv aux cconj det intj noun num part pron propn punct sconj sym verb x"
)
RELATIONS = _names(
    "acl advcl advmod amod appos aux case cc ccomp clf compound conj cop csubj dep det discourse "
    "dislocated expl fixed flat goeswith iobj list mark nmod nsubj nummod obj obl orphan "
    "parataxis punct reparandum root vocative xcomp"
)

FOREIGN_RELATIONS = _renaming(
    {
        "acl": "xmod vmod partmod infmod",
        "acl:relcl": "relcl rcmod cmod",
        "advcl": "cjct xjct pcomp srl purpcl",
        "advmod": "neg jct quantmod postmod pq",
        "amod": "mod",
        "appos": "app abbrev",
        "aux:pass": "auxpass",
        "case": "possessive",
        "cc:preconj": "preconj",
        "ccomp": "comp cobj",
        "compound": "nn number",
        "compound:prt": "prt ptl",
        "conj": "coord enum",
        "csubj": "xsubj",
        "csubj:pass": "csubjpass",
        "dep": "meta om date",
        "det": "quant predet",
        "discourse": "intj com beg end tag",
        "expl": "esubj",
        "fixed": "mwe",
        "flat": "name",
        "iobj": "dative",
        "mark": "inf link cpzr complm",
        "nmod": "njct",
        "nmod:poss": "poss",
        "nsubj": "subj",
        "nsubj:pass": "nsubjpass",
        "nummod": "num",
        "obj": "dobj obj2",
        "obl": "prep loc pobj",
        "obl:agent": "agent",
        "obl:unmarked": "npadvmod tmod obl:tmod obl:npmod",
        "punct": "begp endp lp",
        "root": "incroot",
        "vocative": "voc",
        "xcomp": "oprd attr acomp pred cpred xpred",
    }
)
"""Labels of spaCy's English models, the older CHILDES %gra tier, Stanford's and UD 1's."""

PREDICATES = _names("attr acomp pred")
"""Labels that hang a predicate from its copula, where UD does the reverse."""

MOR_CATEGORIES = _renaming(
    {
        "adp": "prep",
        "aux": "cop mod v:aux v:cop v:mdl",
        "cconj": "coord conj:coo",
        "det": "qn art",
        "intj": "co on fil",
        "noun": "n",
        "num": "det:num",
        "part": "inf neg poss",
        "pron": "pro rel det:poss",
        "propn": "n:prop",
        "punct": "cm beg end bq eq",
        "sconj": "conj comp",
        "adv": "ptl post",
        "verb": "v n:gerund",
    }
)
"""Categories of the older %mor tier."""

CLITICS = _names("'s 'm 're 've 'll 'd n't")
"""Syntactic words that are written and spoken as part of the word before them."""

FUSED_TO = {"gon": "na", "wan": "na", "got": "ta", "gim": "me", "lem": "me"}
"""The halves of gonna, wanna, gotta, gimme and lemme."""

CONTRACTIBLE = _names("is has does am are have had will would not to us me")
"""Words that a treebank may spell in full under a token that contracts them."""

BE = _names("be is am are was were been being 's 'm 're")

FUNCTION_WORDS = _names(
    "a about across after against all along am among an and another any anybody anyone anything "
    "are around as at be because been before behind being beside between beyond both but by ca can "
    "could despite did do does down during each either every everybody everyone everything except "
    "for from had has have he her hers herself him himself his i if in inside into is it its "
    "itself like may me might mine must my myself near neither no nobody none nor nothing of off "
    "on one onto or our ourselves out outside over shall she should since some somebody someone "
    "something such than that the their them themselves there these they this those through "
    "throughout to toward towards under until up upon us was we were what whatever which who "
    "whoever whom whose will with within without wo would yet you your yours yourself 'd 'll 'm "
    "'re 's 've"
)
"""Most of English's determiners, prepositions, pronouns, conjunctions and auxiliaries."""

VERB_PARTICLES = _names(
    "about across ahead along apart around aside away back by down forth forward in off on out "
    "over round through together up"
)
"""The second words of phrasal verbs."""
