import type { JSX } from 'preact';
import { EXPORT_FORMATS, type ExportFormat } from '../../protocol';
import { DropDown, type MenuItem, MenuItems } from '../widgets/Popup';

interface Props {
  formats: ExportFormat[];
  onExport(format: ExportFormat, target: 'file' | 'clipboard'): void;
}

export function ExportMenu({ formats, onExport }: Props): JSX.Element | null {
  if (formats.length === 0) return null;
  const save = formats.map((format): MenuItem => ({
    label: `Save as ${EXPORT_FORMATS[format].title}…`,
    run: () => onExport(format, 'file'),
  }));
  const copy = formats
    .filter((format) => format !== 'html')
    .map((format): MenuItem => ({
      label: `Copy as ${EXPORT_FORMATS[format].title}`,
      run: () => onExport(format, 'clipboard'),
    }));
  return (
    <DropDown label="Export" role="menu">
      {(close) => (
        <>
          <MenuItems items={save} close={close} />
          <hr />
          <MenuItems items={copy} close={close} />
        </>
      )}
    </DropDown>
  );
}
