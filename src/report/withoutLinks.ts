import { type Block, type Document, isBareLink, type Sentence } from '../protocol';

/** The document as it reads where nothing can be clicked. */
export function withoutLinks({ report, detail, query }: Document): Document {
  return {
    query,
    report: {
      ...report,
      findings: sentences(report.findings),
      notes: sentences(report.notes),
      blocks: blocks(report.blocks),
    },
    detail: detail && { ...detail, facts: sentences(detail.facts), blocks: blocks(detail.blocks) },
  };
}

function sentences(all: Sentence[]): Sentence[] {
  return all.map(unlinked).filter((sentence) => sentence.length > 0);
}

function unlinked(sentence: Sentence): Sentence {
  const kept = sentence.filter((span) => !isBareLink(span));
  const last = kept.findLastIndex((span) => typeof span !== 'string' || span.trim() !== '');
  return kept.slice(0, last + 1).map((span, i) => (i === last && typeof span === 'string' ? span.trimEnd() : span));
}

function blocks(all: Block[]): Block[] {
  return all.flatMap((block): Block | [] => {
    if (block.kind === 'flame')
      return { ...block, panes: block.panes.map((pane) => ({ ...pane, title: pane.title && unlinked(pane.title) })) };
    if (block.kind !== 'list') return block;
    const items = block.items
      .map((item) => ({ ...item, text: unlinked(item.text) }))
      .filter(({ text }) => text.length > 0);
    return items.length > 0 ? { ...block, items } : [];
  });
}
